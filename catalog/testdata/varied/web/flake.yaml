name: web
description: Query a database over HTTP, with a description that runs on for longer than the hundred characters of a server.json
category: A
upstream: {repo: "git@example.com:team/web.git", commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, license: Apache-2.0, archived: true}
runner: node
build: {entrypoint: [node, index.js]}
transport: http
http: {port: 8080, bearer_token_env: WEB_TOKEN}
env:
  - {name: WEB_TOKEN, required: true, secret: true}
  - {name: LOG_LEVEL}
services:
  db: {image: "example.com/db@sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}
tools: [search]
