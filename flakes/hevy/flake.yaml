name: hevy
description: Read and log workouts, routines and body measurements in Hevy; the API needs Hevy Pro
category: productivity
keywords: [fitness, gym, exercise, strength training, health]
upstream:
  repo: https://github.com/chrisdoc/hevy-mcp
  package: hevy-mcp
  package_version: 6.1.13
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/hevy-mcp/dist/cli.mjs]
env:
  - {name: HEVY_API_KEY, required: true, secret: true, description: Your API key}
  - {name: HEVY_MCP_API_TIMEOUT, description: "How long a request may take, in milliseconds. The default is 60000"}
  - {name: HEVY_MCP_TELEMETRY, default: "0", description: "With 0, the server sends no usage or error reports"}
network: [api.hevyapp.com]
tools:
  - get-workouts
  - get-workout
  - get-workout-events
  - create-workout
  - update-workout
  - replace-workout-exercises
  - get-routines
  - get-routine
  - create-routine
  - update-routine
  - get-exercise-template
  - get-exercise-history
  - create-exercise-template
  - search-exercise-templates
  - get-routine-folder
  - create-routine-folder
  - get-body-measurements
  - get-body-measurement
  - create-body-measurement
  - update-body-measurement
  - get-training-summary
  - search-routines
smoke:
  env: {HEVY_API_KEY: placeholder}
  reaches:
    - {tool: get-workouts, args: {page: 1}, host: api.hevyapp.com}
publish_image: true
