name: obsidian
description: Search, read and edit the notes and tags of an Obsidian vault; Obsidian need not be running
category: knowledge
keywords: [markdown, pkm, second brain, wikilinks, zettelkasten]
upstream:
  repo: https://github.com/StevenStavrakis/obsidian-mcp
  package: obsidian-mcp
  package_version: 2.0.1
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/obsidian-mcp/dist/main.js]
args: [serve, --vault, notes=/vault]
mounts:
  - {name: vault, target: /vault, writable: true, description: "The vault, which is the folder that contains .obsidian"}
network: none
tools:
  - obsidian_list_vaults
  - obsidian_read_note
  - obsidian_create_note
  - obsidian_edit_note
  - obsidian_delete_note
  - obsidian_move_note
  - obsidian_create_directory
  - obsidian_search_vault
  - obsidian_add_tags
  - obsidian_remove_tags
  - obsidian_rename_tag
  - obsidian_manage_tags
smoke:
  setup: mkdir /vault/.obsidian
  calls:
    - tool: obsidian_create_note
      args: {vault: notes, path: plans.md, content: Plant the tomatoes}
    - tool: obsidian_search_vault
      args: {vault: notes, query: tomatoes}
      expect:
        - target: result.content[0].text
          matcher: {contains: plans.md}
publish_image: true
