-- Makes wrk ask for each line of a file in turn: a path, and for a POST a space and its body.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("^(%S+) (.*)$")
    requests[#requests + 1] = body and wrk.format("POST", path, {}, (body:gsub("\\n", "\n")))
      or wrk.format("GET", line)
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
