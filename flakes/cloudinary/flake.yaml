name: cloudinary
description: Upload, search, transform and organise images and videos in Cloudinary
category: media
keywords: [assets, photos, cdn, dam, media library]
upstream:
  repo: https://github.com/cloudinary/asset-management-mcp
  package: "@cloudinary/asset-management-mcp"
  package_version: 0.11.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@cloudinary/asset-management-mcp/bin/mcp-server.js]
args: [start]
env:
  - {name: CLOUDINARY_CLOUD_NAME, description: Your cloud's name}
  - {name: CLOUDINARY_API_KEY, secret: true, description: Your API key}
  - {name: CLOUDINARY_API_SECRET, secret: true, description: Its secret}
  - {name: CLOUDINARY_URL, secret: true, description: "All three in one, as cloudinary://API_KEY:API_SECRET@CLOUD_NAME"}
  - {name: CLOUDINARY_MCP_APPS, description: "With none, results come without interactive views"}
credentials:
  one_of:
    - [CLOUDINARY_CLOUD_NAME, CLOUDINARY_API_KEY, CLOUDINARY_API_SECRET]
    - [CLOUDINARY_URL]
mounts:
  - {name: files, target: /files, optional: true, multiple: true, description: The folders with files to upload}
network: [cloudinary.com, "*.cloudinary.com"]
tools:
  - upload-asset
  - asset-rename
  - generate-archive
  - download-asset-backup
  - delete-asset
  - list-images
  - list-videos
  - list-files
  - get-asset-details
  - asset-update
  - list-tags
  - delete-derived-assets
  - manage-asset-tags
  - manage-asset-context
  - manage-asset-metadata
  - get-usage-details
  - create-asset-relations
  - delete-asset-relations
  - move-folder
  - create-folder
  - delete-folder
  - search-folders
  - search-assets
  - visual-search-assets
  - generate-image
  - generate-image-from-images
  - get-generation-task
  - get-tx-reference
  - transform-asset
smoke:
  env: {CLOUDINARY_CLOUD_NAME: placeholder, CLOUDINARY_API_KEY: placeholder, CLOUDINARY_API_SECRET: placeholder}
  reaches:
    - {tool: list-images, host: api.cloudinary.com}
publish_image: true
