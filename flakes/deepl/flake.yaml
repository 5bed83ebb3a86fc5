name: deepl
description: Translate and rephrase text with DeepL
category: translation
keywords: [languages, translator, rewrite]
upstream:
  repo: https://github.com/DeepLcom/deepl-mcp-server
  package: "deepl-mcp-server"
  package_version: "0.1.3-beta.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/deepl-mcp-server/src/index.mjs]
env:
  - {name: DEEPL_API_KEY, required: true, secret: true, description: "Your DeepL API key, of the free or the paid plan"}
network: [api.deepl.com, api-free.deepl.com]
tools:
  - get-source-languages
  - get-target-languages
  - translate-text
  - get-writing-styles-and-tones
  - rephrase-text
smoke:
  env: {DEEPL_API_KEY: placeholder}
  reaches:
    - {tool: get-source-languages, host: api.deepl.com}
publish_image: true
