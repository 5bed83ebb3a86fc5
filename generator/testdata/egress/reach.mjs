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
  // "untunnelled" is the way of axios before 1.16.1: the whole URL goes to the proxy, whatever its scheme.
  const request =
    library === "untunnelled"
      ? http.get(process.env.https_proxy, { path: place + "/", headers: { host: new URL(place).host } })
      : (place.startsWith("https:") ? https : http).get(place);
  const [response] = await once(request, "response");
  return response.statusCode === 200 ? text(response) : response.statusCode;
}

for (const place of places) {
  console.log(place, await reach(place).catch((error) => String(error.cause?.cause ?? error.cause ?? error)));
}
process.exit();
