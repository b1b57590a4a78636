# `nbdev-docs` stages this folder in _proc, where Quarto renders the stored outputs.
project:
  type: website
  pre-render: python ../docs/site/stage.py
  render: ["*.ipynb", "overview.md", "docs/*.md", "reference/*.md"]

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    toc-depth: 2
    grid: {sidebar-width: 290px, body-width: 900px, margin-width: 200px}

website:
  title: kgcn
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents:
      - {text: Start here, href: index.ipynb}
      - {text: Installing and results, href: overview.md}
      - section: Tutorial
        contents:
          - {section: The mathematics, contents: "1*.ipynb"}
          - {section: The networks, contents: "2*.ipynb"}
          - {section: The tasks, contents: "3*.ipynb"}
          - {section: Choosing a space, contents: "4*.ipynb"}
      - {section: Reproductions, contents: "5*.ipynb"}
      - section: Guides
        contents: [{auto: "6*.ipynb"}, {auto: "docs/*.md"}]
      - section: Reference
        contents: [{auto: "reference/*.md"}]
      - section: The rest of the source
        contents:
          - {section: Graphs and files, contents: "7*.ipynb"}
          - {section: Machinery, contents: "8*.ipynb"}
          - {section: Commands and benchmarks, contents: "9*.ipynb"}
