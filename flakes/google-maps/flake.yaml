name: google-maps
description: Geocode, search places and get directions with Google Maps
category: maps
keywords: [address, route, distance]
upstream:
  package: "@modelcontextprotocol/server-google-maps"
  package_version: "0.6.2"
  license: MIT
  archived: true
  replaced_by: google-places
runner: node
build:
  entrypoint: [node, node_modules/@modelcontextprotocol/server-google-maps/dist/index.js]
env:
  - name: GOOGLE_MAPS_API_KEY
    required: true
    secret: true
    description: Your Google Maps key
network: [maps.googleapis.com]
tools:
  - maps_geocode
  - maps_reverse_geocode
  - maps_search_places
  - maps_place_details
  - maps_distance_matrix
  - maps_elevation
  - maps_directions
smoke:
  env:
    GOOGLE_MAPS_API_KEY: placeholder
  reaches:
    - {tool: maps_search_places, host: maps.googleapis.com}
publish_image: true
