name: drawio
description: Turn XML, CSV or Mermaid into a link that opens in draw.io
category: diagrams
keywords: [diagram, flowchart, uml, diagrams.net]
upstream:
  repo: https://github.com/jgraph/drawio-mcp
  package: "@drawio/mcp"
  package_version: "1.6.1"
  license: Apache-2.0
runner: node
build:
  # The server runs xdg-open on each link, but the container has no browser. The link is in the answer too.
  entrypoint:
    - sh
    - -c
    - 'ln -sf /bin/true "$HOME/xdg-open"; PATH=$PATH:$HOME exec "$0" "$@"'
    - node
    - node_modules/@drawio/mcp/src/index.js
env:
  - name: DRAWIO_BASE_URL
    description: The editor that links open, such as https://app.diagrams.net/
mounts:
  - name: workspace
    target: /workspace
    writable: true
    optional: true
    multiple: true
    description: The diagram files to read and edit
network: [cdn.jsdelivr.net, viewer.diagrams.net, icons.diagrams.net]
tools:
  - open_drawio_xml
  - open_drawio_csv
  - open_drawio_mermaid
  - list_pages
  - get_page
  - set_page
  - search_shapes
smoke:
  calls:
    - tool: open_drawio_mermaid
      args: {content: graph TD; a-->b}
      expect:
        - target: result.content[0].text
          matcher: {contains: "https://app.diagrams.net/"}
  reaches:
    - {tool: search_shapes, host: cdn.jsdelivr.net}
publish_image: true
