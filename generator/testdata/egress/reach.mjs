// Prints what each URL answers, or what a direct connection to an address does.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { text } from "node:stream/consumers";

const [library, ...places] = process.argv.slice(2);

async function reach(place) {
  if (!place.includes("://")) return once(net.connect(80, place), "connect");
  if (library === "fetch") {
    const response = await fetch(place);
    return response.ok ? response.text() : response.status;
  }
  const [response] = await once((place.startsWith("https:") ? https : http).get(place), "response");
  return response.statusCode === 200 ? text(response) : response.statusCode;
}

for (const place of places) {
  console.log(place, await reach(place).catch((error) => String(error.cause?.cause ?? error.cause ?? error)));
}
process.exit();
