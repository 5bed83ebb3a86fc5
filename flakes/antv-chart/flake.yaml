name: antv-chart
description: Draw charts with AntV's hosted renderer
category: diagrams
keywords: [plot, graph, visualization]
upstream:
  repo: https://github.com/antvis/mcp-server-chart
  package: "@antv/mcp-server-chart"
  package_version: "0.9.10"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@antv/mcp-server-chart/build/index.js]
env:
  - name: DISABLED_TOOLS
    description: Tools to leave out, separated by commas
network: [antv-studio.alipay.com]
tools:
  - generate_area_chart
  - generate_bar_chart
  - generate_boxplot_chart
  - generate_column_chart
  - generate_district_map
  - generate_dual_axes_chart
  - generate_fishbone_diagram
  - generate_flow_diagram
  - generate_funnel_chart
  - generate_histogram_chart
  - generate_line_chart
  - generate_liquid_chart
  - generate_mind_map
  - generate_network_graph
  - generate_organization_chart
  - generate_path_map
  - generate_pie_chart
  - generate_pin_map
  - generate_radar_chart
  - generate_sankey_chart
  - generate_scatter_chart
  - generate_treemap_chart
  - generate_venn_chart
  - generate_violin_chart
  - generate_waterfall_chart
  - generate_word_cloud_chart
  - generate_spreadsheet
smoke:
  reaches:
    - {tool: generate_spreadsheet, host: antv-studio.alipay.com}
publish_image: true
