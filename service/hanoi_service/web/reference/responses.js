// How much of a response is read, and how streams and pictures are shown.

const MOST_LINES = 100;
const MOST_CHARACTERS = 50_000;
const CUT = "\n… This page shows only the start. The command above gets all of it.";
const STREAM = /ndjson|^text\/(csv|plain)/;
const PICTURE = /^image\//;
const EXTENSION = /ndjson|csv|svg|png|gif/;

/** Swagger UI waits for a whole response and lays all of it out, and a stream may have no end. */
export async function fetchTheStart(url, request) {
  const response = await fetch(url, request);
  const type = response.headers.get("Content-Type");
  const isText = STREAM.test(type) || /json/.test(type);
  if (!isText || !response.body || response.url.endsWith("/metrics")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    const start = text.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).join("\n");
    if (start.length >= text.trimEnd().length) continue;
    await reader.cancel();
    return new Response(start + CUT, response);
  }
  return new Response(text, response);
}

/** Such as "moves.csv". */
function fileName(url, contentType) {
  const operation = new URL(url, location.href).pathname.split("/").at(-1);
  return `${operation}.${EXTENSION.exec(contentType)?.[0] ?? "txt"}`;
}

export function responses({ React }) {
  const element = React.createElement;

  /** The page's policy lets a picture come from a data URL. */
  function useDataUrl(content, type) {
    const [dataUrl, setDataUrl] = React.useState();
    React.useEffect(() => {
      const reader = new FileReader();
      reader.onload = () => setDataUrl(reader.result);
      reader.readAsDataURL(new Blob([content], { type }));
      return () => reader.abort();
    }, [content, type]);
    return dataUrl;
  }

  /** Only a whole response can be downloaded. */
  function Body({ content, contentType, url, isCut }) {
    const [href, download] = [useDataUrl(content, contentType), fileName(url, contentType)];
    const shown = PICTURE.test(contentType)
      ? element("img", { src: href, alt: "The picture that the service drew" })
      : element("pre", { className: "microlight" }, content);
    return element(
      "div",
      { className: "body" },
      element("h5", null, "Response body"),
      element("div", { className: "shown", tabIndex: 0 }, shown),
      !isCut && element("a", { href, download }, `Download ${download}`),
    );
  }

  const responseBody = (Original) => (props) => {
    const { content, contentType } = props;
    const isCut = typeof content === "string" && content.endsWith(CUT);
    const isOurs = isCut || STREAM.test(contentType) || PICTURE.test(contentType);
    return isOurs ? element(Body, { ...props, isCut }) : element(Original, props);
  };

  /** The menu of media types sets `Accept`, but a picture is chosen by `format` alone. */
  const contentType = (Original) => (props) => {
    const contentTypes = props.contentTypes?.filter((type) => !PICTURE.test(type)).toList();
    return element(Original, { ...props, contentTypes });
  };

  return { wrapComponents: { responseBody, contentType } };
}
