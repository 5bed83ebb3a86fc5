name: aws-location
description: Search places and plan routes with Amazon Location Service
category: maps
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-location-mcp-server
  package_version: "2.1.1"
  license: Apache-2.0
runner: python
build:
  entrypoint: [awslabs.aws-location-mcp-server]
env:
  - name: AWS_ACCESS_KEY_ID
    required: true
    description: The access key's ID
  - name: AWS_SECRET_ACCESS_KEY
    required: true
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_REGION
    default: us-east-1
    description: The region
network: ["*.amazonaws.com"]
tools:
  - search_places
  - get_place
  - reverse_geocode
  - geocode
  - search_nearby
  - search_places_open_now
  - calculate_route
  - optimize_waypoints
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
publish_image: true
