name: discourse
description: Search and read Discourse forums, and post to them with a key
category: communication
keywords: [community, topics, threads]
upstream:
  repo: https://github.com/discourse/discourse-mcp
  package: "@discourse/mcp"
  package_version: "0.3.1"
  license: MIT
runner: node
runner_version: "24"
build:
  entrypoint: [node, node_modules/@discourse/mcp/dist/index.js]
args: ["--site=${DISCOURSE_SITE}", "--profile=${DISCOURSE_PROFILE}", "--allow_writes=${DISCOURSE_ALLOW_WRITES}", "--toolsets=${DISCOURSE_TOOLSETS}"]
env:
  - {name: DISCOURSE_SITE, description: "The only forum to use, such as https://meta.discourse.org. Without it, a tool selects the forum"}
  - {name: DISCOURSE_PROFILE, file: read, description: "A JSON file with upstream's settings, such as your keys under auth_pairs"}
  - {name: DISCOURSE_ALLOW_WRITES, description: "With true, also offers the tools that write. They need a key in the profile"}
  - {name: DISCOURSE_TOOLSETS, description: "The groups of tools to offer, separated by commas, or all"}
mounts:
  - {name: files, target: /files, optional: true, description: A folder with files to upload. Also list it under allowed_upload_paths in the profile}
tools:
  - discourse_select_site
  - discourse_search
  - discourse_filter_topics
  - discourse_read_topic
  - discourse_read_post
  - discourse_read_topic_posts
  - discourse_search_posts
  - discourse_get_user
  - discourse_list_user_posts
  - discourse_list_users
  - discourse_get_chat_messages
  - discourse_get_draft
  - discourse_get_query
  - discourse_run_query
  - discourse_list_private_messages
  - discourse_read_private_message
smoke:
  reaches:
    - {tool: discourse_select_site, args: {site: "https://placeholder.invalid"}, host: placeholder.invalid}
publish_image: true
