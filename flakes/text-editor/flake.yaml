name: text-editor
description: Read and patch text files by line ranges, with hashes that detect conflicting edits
category: files
keywords: [edit, lines, insert, append]
upstream:
  package: mcp-text-editor
  package_version: "1.2.2"
  license: MIT
runner: python
build:
  entrypoint: [mcp-text-editor]
mounts:
  - {name: workspace, target: /workspace, writable: true, multiple: true, description: The files to edit}
network: none
tools:
  - get_text_file_contents
  - patch_text_file_contents
  - create_text_file
  - append_text_file_contents
  - delete_text_file_contents
  - insert_text_file_contents
smoke:
  calls:
    - tool: create_text_file
      args: {file_path: /workspace/note.txt, contents: "first\nsecond line\n"}
    - tool: get_text_file_contents
      args: {files: [{file_path: /workspace/note.txt, ranges: [{start: 2, end: 2}]}]}
      expect:
        - target: result.content[0].text
          matcher: {contains: second line}
publish_image: true
