name: notes
description: Search and edit a folder of notes
category: files
upstream: {repo: https://github.com/example/servers.git, commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, subpath: src/notes, license: MIT}
runner: node
build: {entrypoint: [node, index.js]}
args: [/notes]
env:
  - {name: NOTES_TOKEN, required: true, secret: true, description: API token}
  - {name: NOTES_EXTRA_TOKEN, secret: true}
  - {name: LOG_LEVEL, default: info}
mounts:
  - {name: notes, target: /notes, writable: true}
  - {name: manuals, target: /manuals}
state: [/data]
network: [api.example.com, "*.cdn.example.com"]
tools: [search, notes.edit]
