name: replicate
description: Search and run the AI models on Replicate, and manage deployments and trainings; runs are billed to your account
category: ai
keywords: [image generation, inference, predictions, fine-tuning, flux]
upstream:
  package: replicate-mcp
  package_version: 0.9.0
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/replicate-mcp/index.js]
env:
  - {name: REPLICATE_API_TOKEN, required: true, secret: true, description: Your API token}
network: [api.replicate.com]
tools:
  - list_collections
  - get_collections
  - create_deployments
  - update_deployments
  - list_deployments
  - delete_deployments
  - get_deployments
  - create_deployments_predictions
  - list_hardware
  - get_account
  - create_models
  - list_models
  - delete_models
  - get_models
  - search_models
  - list_models_examples
  - create_models_predictions
  - get_models_readme
  - list_models_versions
  - delete_models_versions
  - get_models_versions
  - create_predictions
  - list_predictions
  - cancel_predictions
  - get_predictions
  - create_trainings
  - list_trainings
  - cancel_trainings
  - get_trainings
  - get_default_webhooks_secret
  - create_files
  - list_files
  - delete_files
  - download_files
  - get_files
smoke:
  env: {REPLICATE_API_TOKEN: placeholder}
  reaches:
    - {tool: list_collections, host: api.replicate.com}
publish_image: true
