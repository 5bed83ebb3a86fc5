name: react-aria
description: Read the documentation of Adobe's React Aria components and hooks
category: docs
keywords: [accessibility, a11y, headless ui, frontend]
upstream:
  repo: https://github.com/adobe/react-spectrum
  commit: 0a2a7e68e4d896b3ac46c3647fe48fac9ea3ae2e
  package: "@react-aria/mcp"
  package_version: 1.2.1
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@react-aria/mcp/dist/react-aria/src/index.js]
network: [react-aria.adobe.com, react-spectrum.adobe.com]
tools:
  - list_react_aria_pages
  - get_react_aria_page_info
  - get_react_aria_page
smoke:
  reaches:
    - {tool: list_react_aria_pages, host: react-aria.adobe.com}
publish_image: true
