name: youtube-transcript
description: Fetch the transcripts of YouTube videos
category: media
keywords: [subtitles, captions]
upstream:
  package: mcp-youtube-transcript
  package_version: "0.3.5"
  license: MIT
runner: python
build:
  entrypoint: [mcp-youtube-transcript]
network: [www.youtube.com]
tools:
  - get_transcript
smoke:
  reaches:
    - {tool: get_transcript, args: {url: "https://www.youtube.com/watch?v=placeholder"}, host: www.youtube.com}
publish_image: true
