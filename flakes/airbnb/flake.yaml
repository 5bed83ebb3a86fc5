name: airbnb
description: Search Airbnb listings and read their details
category: travel
keywords: [accommodation, rental, vacation, hotel]
upstream:
  package: "@openbnb/mcp-server-airbnb"
  package_version: "0.3.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@openbnb/mcp-server-airbnb/dist/index.js]
env:
  - name: DISABLE_GEOCODING
    description: With true, places are not looked up at other services
network: [www.airbnb.com, photon.komoot.io, nominatim.openstreetmap.org]
tools:
  - airbnb_search
  - airbnb_listing_details
smoke:
  reaches:
    - {tool: airbnb_search, host: www.airbnb.com}
publish_image: true
