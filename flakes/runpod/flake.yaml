name: runpod
description: Manage GPU pods and serverless endpoints on Runpod, and run jobs on them
category: cloud
keywords: [gpu, inference, machine learning, compute]
upstream:
  repo: https://github.com/runpod/runpod-mcp
  package: "@runpod/mcp-server"
  package_version: 4.0.0
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@runpod/mcp-server/dist/stdio.mjs]
env:
  - {name: RUNPOD_API_KEY, required: true, secret: true, description: Your Runpod key}
network: [api.runpod.io, api.runpod.ai]
tools:
  - list-endpoints
  - list-templates
  - run-endpoint
  - runsync-endpoint
  - get-job-status
  - stream-job
  - cancel-job
  - retry-job
  - endpoint-health
  - purge-endpoint-queue
  - stream-pod-logs
  - stream-worker-logs
  - get-capacity
  - list-hub-repos
  - deploy-hub-repo
  - set-endpoint-gpus
  - list-public-endpoints
  - create-cluster
  - create-delegation
  - create-endpoint
  - create-network-volume
  - create-pod
  - create-registry
  - create-template
  - delete-cluster
  - delete-endpoint
  - delete-network-volume
  - delete-pod
  - delete-registry
  - delete-template
  - get-cluster
  - get-cpu-type
  - get-data-center
  - get-endpoint
  - get-endpoint-build
  - get-gpu-type
  - get-network-volume
  - get-pod
  - get-registry
  - get-ssh-keys
  - get-template
  - list-billing
  - list-cluster-billing
  - list-cluster-pods
  - list-clusters
  - list-cpu-types
  - list-data-centers
  - list-delegations
  - list-endpoint-billing
  - list-endpoint-builds
  - list-endpoint-releases
  - list-endpoint-workers
  - list-gpu-types
  - list-network-volume-billing
  - list-network-volumes
  - list-pod-billing
  - list-pods
  - list-public-templates
  - list-registries
  - list-serverless-billing
  - pod-action
  - revoke-delegation
  - update-cluster
  - update-endpoint
  - update-network-volume
  - update-pod
  - update-ssh-keys
  - update-template
smoke:
  env: {RUNPOD_API_KEY: placeholder}
  reaches:
    - {tool: list-endpoints, host: api.runpod.io}
    - {tool: get-job-status, host: api.runpod.ai}
publish_image: true
