name: amap
description: Find places, routes and weather in China with Amap
category: maps
keywords: [gaode, autonavi, geocoding, directions]
upstream:
  package: "@amap/amap-maps-mcp-server"
  package_version: "0.0.8"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@amap/amap-maps-mcp-server/build/index.js]
env:
  - {name: AMAP_MAPS_API_KEY, required: true, secret: true, description: Your key from the Amap open platform}
network: [restapi.amap.com]
tools:
  - maps_regeocode
  - maps_geo
  - maps_ip_location
  - maps_weather
  - maps_search_detail
  - maps_bicycling
  - maps_direction_walking
  - maps_direction_driving
  - maps_direction_transit_integrated
  - maps_distance
  - maps_text_search
  - maps_around_search
smoke:
  env:
    AMAP_MAPS_API_KEY: placeholder
  reaches:
    - {tool: maps_geo, host: restapi.amap.com}
publish_image: true
