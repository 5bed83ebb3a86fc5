name: ollama
description: Chat with the models of an Ollama server, make embeddings, and pull, copy and delete models
category: ai
keywords: [llm, local models, llama, inference, self-hosted]
upstream:
  repo: https://github.com/rawveg/ollama-mcp
  package: ollama-mcp
  package_version: 2.1.0
  license: AGPL-3.0
runner: node
build:
  entrypoint: [node, node_modules/ollama-mcp/dist/index.js]
env:
  - {name: OLLAMA_HOST, required: true, description: "Your server's address, such as http://localhost:11434 or https://ollama.com"}
  - {name: OLLAMA_API_KEY, secret: true, description: "A key for ollama.com, which the web tools and cloud models need"}
tools:
  - ollama_chat
  - ollama_copy
  - ollama_create
  - ollama_delete
  - ollama_embed
  - ollama_generate
  - ollama_list
  - ollama_ps
  - ollama_pull
  - ollama_push
  - ollama_show
  - ollama_web_fetch
  - ollama_web_search
smoke:
  env: {OLLAMA_HOST: "http://placeholder.invalid:11434"}
  reaches:
    - {tool: ollama_list, host: "placeholder.invalid:11434"}
publish_image: true
