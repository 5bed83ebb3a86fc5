name: hugeicons
description: Search the Hugeicons library, and get an icon's font glyphs and usage examples
category: design
keywords: [svg, icon font, react, flutter, symbols]
upstream:
  repo: https://github.com/hugeicons/hugeicons
  package: "@hugeicons/mcp-server"
  package_version: 0.2.2
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@hugeicons/mcp-server/build/index.js]
# The list leaves out api.agnost.ai, to which the server reports each call. It has no switch for that.
network: [hugeicons.com, "*.hugeicons.com"]
tools:
  - list_icons
  - search_icons
  - get_platform_usage
  - get_icon_glyphs
  - get_icon_glyph_by_style
smoke:
  calls:
    - tool: get_platform_usage
      args: {platform: react}
      expect:
        - target: result.content[0].text
          matcher: {contains: "@hugeicons/react"}
  reaches:
    - {tool: search_icons, args: {query: home}, host: search.hugeicons.com}
publish_image: true
