name: lara
description: Translate text with Lara, and keep its memories and glossaries
category: translation
keywords: [language, localization]
upstream:
  repo: https://github.com/translated/lara-mcp
  package: "@translated/lara-mcp"
  package_version: "1.0.6"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@translated/lara-mcp/dist/index.js]
env:
  - name: LARA_ACCESS_KEY_ID
    required: true
    description: The key's ID
  - name: LARA_ACCESS_KEY_SECRET
    required: true
    secret: true
    description: Its secret
tools:
  - detect_language
  - translate
  - create_memory
  - delete_memory
  - update_memory
  - add_translation
  - delete_translation
  - import_tmx
  - check_import_status
  - list_memories
  - list_languages
  - list_glossaries
  - get_glossary
  - create_glossary
  - update_glossary
  - delete_glossary
  - import_glossary_csv
  - check_glossary_import_status
  - export_glossary
  - get_glossary_counts
  - add_glossary_entry
  - delete_glossary_entry
smoke:
  env:
    LARA_ACCESS_KEY_ID: placeholder
    LARA_ACCESS_KEY_SECRET: placeholder
  reaches:
    - {tool: list_memories, host: api.laratranslate.com}
publish_image: true
