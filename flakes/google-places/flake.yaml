name: google-places
description: Search places, geocode, plan routes and get the weather with Google Maps, through a community server
category: maps
keywords: [address, directions, distance, nearby, air quality]
upstream:
  repo: https://github.com/cablate/mcp-google-map
  package: "@cablate/mcp-google-map"
  package_version: 0.0.63
  license: MIT
runner: node
build:
  # A key needs no project, but without one Google's library asks a cloud machine's metadata server for it.
  entrypoint: [env, GCLOUD_PROJECT=unused, node, node_modules/@cablate/mcp-google-map/dist/cli.js]
args: [--stdio]
env:
  - name: GOOGLE_MAPS_API_KEY
    required: true
    secret: true
    description: Your Google Maps key, with Places API (New) and Routes API enabled
  - name: GOOGLE_MAPS_ENABLED_TOOLS
    description: The only tools to offer, such as maps_geocode,maps_directions
network: [maps.googleapis.com, places.googleapis.com, routes.googleapis.com, weather.googleapis.com, airquality.googleapis.com]
tools:
  - maps_search_nearby
  - maps_place_details
  - maps_geocode
  - maps_reverse_geocode
  - maps_distance_matrix
  - maps_directions
  - maps_elevation
  - maps_search_places
  - maps_timezone
  - maps_weather
  - maps_explore_area
  - maps_plan_route
  - maps_compare_places
  - maps_air_quality
  - maps_static_map
  - maps_batch_geocode
  - maps_search_along_route
  - maps_local_rank_tracker
smoke:
  env:
    GOOGLE_MAPS_API_KEY: placeholder
  reaches:
    - {tool: maps_search_places, args: {query: coffee}, host: places.googleapis.com}
    - {tool: maps_geocode, args: {address: Paris}, host: maps.googleapis.com}
    - {tool: maps_distance_matrix, host: routes.googleapis.com}
publish_image: true
