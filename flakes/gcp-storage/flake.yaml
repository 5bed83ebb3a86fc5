name: gcp-storage
description: List, read and upload objects in Google Cloud Storage, and create buckets; it deletes and overwrites only if you allow it
category: cloud
keywords: [gcs, blobs, object storage, storage insights]
upstream:
  repo: https://github.com/googleapis/gcloud-mcp
  package: "@google-cloud/storage-mcp"
  package_version: 0.6.0
  license: Apache-2.0
runner: node
build:
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - |
      [ "$GCS_ALLOW_DESTRUCTIVE" != true ] || set -- "$@" --enable-destructive-tools
      exec "$0" "$@"
    - node
    - node_modules/@google-cloud/storage-mcp/dist/bundle.js
env:
  - {name: GOOGLE_APPLICATION_CREDENTIALS, required: true, file: read, description: "A credentials file, such as ~/.config/gcloud/application_default_credentials.json"}
  - {name: GOOGLE_CLOUD_PROJECT, description: "The default project's ID, such as my-project"}
  - {name: GCS_ALLOW_DESTRUCTIVE, description: "With true, adds the tools that delete, move and overwrite"}
  - {name: METADATA_SERVER_DETECTION, default: none, description: Whether Google's library looks for a cloud machine's metadata server}
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
mounts:
  - {name: files, target: /files, writable: true, optional: true, description: Where uploads are read and downloads are saved}
network: ["*.googleapis.com"]
tools:
  - list_buckets
  - get_bucket_location
  - get_bucket_metadata
  - view_iam_policy
  - check_iam_permissions
  - create_bucket
  - list_objects
  - read_object_content
  - read_object_metadata
  - get_metadata_table_schema
  - execute_insights_query
  - list_insights_configs
  - write_object_safe
  - upload_object_safe
  - copy_object_safe
smoke:
  env: {GOOGLE_APPLICATION_CREDENTIALS: /smoke/placeholder.json, GOOGLE_CLOUD_PROJECT: placeholder, METADATA_SERVER_DETECTION: none}
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/placeholder.json
  reaches:
    - {tool: list_buckets, args: {project_id: placeholder}, host: oauth2.googleapis.com}
publish_image: true
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
