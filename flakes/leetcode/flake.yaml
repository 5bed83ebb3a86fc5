name: leetcode
description: Search LeetCode's problems and solutions; with a session cookie, also run and submit code
category: devtools
keywords: [coding interview, algorithms, practice, contests]
upstream:
  repo: https://github.com/jinzcdev/leetcode-mcp-server
  package: "@jinzcdev/leetcode-mcp-server"
  package_version: 1.4.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@jinzcdev/leetcode-mcp-server/build/index.js]
env:
  - {name: LEETCODE_SITE, description: "With cn, uses leetcode.cn. The default is global"}
  - {name: LEETCODE_SESSION, secret: true, description: "Your browser's LEETCODE_SESSION cookie, which adds the tools for your own account"}
network: [leetcode.com, leetcode.cn]
tools:
  - get_daily_challenge
  - get_problem
  - search_problems
  - get_user_profile
  - get_recent_submissions
  - get_recent_ac_submissions
  - get_user_contest_ranking
  - list_problem_solutions
  - get_problem_solution
smoke:
  reaches:
    - {tool: get_daily_challenge, host: leetcode.com}
publish_image: true
