name: reddit
description: Browse and search Reddit's posts, comments and users
category: communication
keywords: [subreddit, social media, forum]
upstream:
  repo: https://github.com/karanb192/reddit-mcp-buddy
  package: "reddit-mcp-buddy"
  package_version: "1.1.14"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/reddit-mcp-buddy/dist/cli.js]
env:
  - {name: REDDIT_CLIENT_ID, description: "A Reddit app's client ID, for a higher rate limit"}
  - {name: REDDIT_CLIENT_SECRET, secret: true, description: Its secret}
  - {name: REDDIT_USERNAME, description: "Your user name, for a higher limit still"}
  - {name: REDDIT_PASSWORD, secret: true, description: Your password}
network: [www.reddit.com, oauth.reddit.com]
tools:
  - browse_subreddit
  - search_reddit
  - get_post_details
  - user_analysis
  - reddit_explain
smoke:
  reaches:
    - {tool: browse_subreddit, args: {subreddit: programming}, host: www.reddit.com}
publish_image: true
