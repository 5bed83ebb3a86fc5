name: pymupdf4llm
description: Convert PDF files to Markdown, with their tables and images
category: files
keywords: [pymupdf, extract text, documents, rag]
upstream:
  repo: https://github.com/pymupdf/pymupdf4llm-mcp
  package: pymupdf4llm-mcp
  package_version: 1.28.0
  license: AGPL-3.0
runner: python
build:
  entrypoint: [pymupdf4llm-mcp]
args: [stdio]
mounts:
  - {name: workspace, target: /workspace, writable: true, multiple: true, description: "The folders with PDF files, where images and Markdown are also saved"}
network: none
tools:
  - convert_pdf_to_markdown
smoke:
  setup: |
    /opt/venv/bin/python -c 'import pymupdf; d = pymupdf.open(); d.new_page().insert_text((72, 200), "Quarterly figures"); d.save("/workspace/report.pdf")'
  calls:
    - tool: convert_pdf_to_markdown
      args: {file_path: /workspace/report.pdf}
      expect:
        - {target: "result.content[0].text", matcher: {contains: Quarterly figures}}
publish_image: true
