name: pdf-reader
description: Extract text, images and metadata from PDF files and URLs
category: files
keywords: [documents, pages, parse]
upstream:
  repo: https://github.com/SylphxAI/pdf-reader-mcp
  package: "@sylphx/pdf-reader-mcp"
  package_version: 2.4.0
  license: MIT
runner: node
build:
  entrypoint: [node, /app/node_modules/@sylphx/pdf-reader-mcp/dist/index.js]
workdir: /workspace
env:
  - {name: MCP_PDF_ALLOW_HTTP, description: "With false, refuses URLs"}
  - {name: MCP_PDF_ALLOWED_HOSTS, description: "The only hosts to download from, such as example.com,example.org"}
mounts:
  - {name: workspace, target: /workspace, optional: true, multiple: true, description: The folders with your PDF files}
tools:
  - read_pdf
smoke:
  setup: |
    cat >/workspace/note.pdf <<'END'
    %PDF-1.4
    1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
    2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
    3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 100] /Contents 4 0 R
    /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
    4 0 obj <</Length 43>> stream
    BT /F 12 Tf 10 50 Td (Quarterly sums) Tj ET
    endstream endobj
    trailer <</Root 1 0 R>>
    END
  calls:
    - tool: read_pdf
      args: {sources: [{path: note.pdf}], include_full_text: true}
      expect:
        - target: result.content
          matcher: {contains: Quarterly sums}
publish_image: true
