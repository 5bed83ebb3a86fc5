name: baidu-maps
description: Find places, routes, traffic and weather in China with Baidu Maps
category: maps
keywords: [geocoding, directions, poi]
upstream:
  package: "@baidumap/mcp-server-baidu-map"
  package_version: "1.0.5"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@baidumap/mcp-server-baidu-map/dist/index.js]
env:
  - {name: BAIDU_MAP_API_KEY, required: true, secret: true, description: Your key from the Baidu Maps open platform}
network: [api.map.baidu.com]
tools:
  - map_geocode
  - map_reverse_geocode
  - map_search_places
  - map_place_details
  - map_distance_matrix
  - map_directions
  - map_weather
  - map_ip_location
  - map_road_traffic
  - map_poi_extract
smoke:
  env:
    BAIDU_MAP_API_KEY: placeholder
  reaches:
    - {tool: map_geocode, host: api.map.baidu.com}
publish_image: true
