// Compiled by `npm run lint`, and never run: a client that is generated from openapi.yaml must be
// usable without casts, and must still catch mistakes.

import type { paths } from "openapi";
import createClient from "openapi-fetch";

const client = createClient<paths>();

const { data, error } = await client.GET("/moves", { params: { query: { disks: 3, page: 1 } } });
export const firstDisk: number | undefined = data?.moves[0].disk;
export const fault: string | undefined = error?.detail;

await client.GET("/moves", { params: { query: { disks: 64, page: "9007199254740993", to: 2 } } });
await client.GET("/puzzles", { params: { query: { disks: 5, seed: 1, distance: 7 } } });
await client.POST("/count", { body: { pos: [[3, 2], [1], []], to: "B" } });

// @ts-expect-error A count can pass 2^53, so it is a string.
export const count: number | undefined = data?.count;
// @ts-expect-error There is no such format.
await client.GET("/moves", { params: { query: { disks: 3, format: "xml" } } });
