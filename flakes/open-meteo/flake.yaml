name: open-meteo
description: Get weather forecasts, past weather, air quality, and marine and flood data from Open-Meteo
category: science
keywords: [temperature, rain, climate, wind, elevation, geocoding]
upstream:
  repo: https://github.com/cmer81/open-meteo-mcp
  package: open-meteo-mcp-server
  package_version: 2.1.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/open-meteo-mcp-server/dist/index.js]
network: ["*.open-meteo.com"]
tools:
  - weather_forecast
  - weather_archive
  - air_quality
  - marine_weather
  - elevation
  - flood_forecast
  - geocoding
  - dwd_icon_forecast
  - gfs_forecast
  - meteofrance_forecast
  - ecmwf_forecast
  - jma_forecast
  - metno_forecast
  - gem_forecast
  - seasonal_forecast
  - climate_projection
  - ensemble_forecast
smoke:
  reaches:
    - {tool: weather_forecast, args: {latitude: 52.5, longitude: 13.4}, host: api.open-meteo.com}
    - {tool: geocoding, args: {name: Berlin}, host: geocoding-api.open-meteo.com}
publish_image: true
