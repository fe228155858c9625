site_name: kakuro_cp
# With plain file names, the built site also opens from the disk.
use_directory_urls: false
exclude_docs: tools/
watch: [README.md, kakuro_cp]

nav:
  - Home: index.md
  - installing.md
  - CHANGELOG.md
  - Solve puzzles:
      - Calling solve: solving.md
      - command-line.md
      - formats.md
      - batches.md
      - data-sets.md
  - Run benchmarks:
      - comparing.md
      - solvers.md
      - instances.md
      - performance.md
  - Explore encodings:
      - encodings.md
      - built-in-encodings.md
      - Export: export.md
      - certificates.md
  - Set, print and play:
      - Setting by hand: setting.md
      - Explaining: explaining.md
      - Generating: generating.md
      - print-and-play.md
  - Look up a puzzle:
      - Rules and terms: puzzles.md
      - variants.md
      - pencil.md
      - Bar views: bar-views.md
      - flea.md
  - Extend the library:
      - new-kinds.md
      - reference.md
      - architecture.md
      - contributing.md
      - Contest exercises: examples/contest/README.md

theme:
  name: readthedocs
  # Pygments colours the code at build time, so a page fetches nothing.
  highlightjs: false
  navigation_depth: 3
extra_css: [site.css]

validation:
  nav:
    omitted_files: warn
  links:
    anchors: warn
    unrecognized_links: warn

hooks: [docs/tools/site_pages.py]

markdown_extensions:
  - toc:
      permalink: true
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            allow_inspection: false
            docstring_style: null
            extensions: [docs/tools/docstrings.py]
            heading_level: 3
            line_length: 88
            members: false
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
