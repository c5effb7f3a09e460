package dev.interlock.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the project. */
record Page(Path file) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\\R(.*?)^ *```");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)#?([^)\\s]*)\\)");

  record Block(String language, String text) {}

  /** A link within the project. Its anchor may be empty. */
  record Link(Path file, String anchor) {}

  static List<Page> all() {
    return Checkout.files(".md").stream().sorted().map(Page::new).toList();
  }

  static Page at(String path) {
    return new Page(Checkout.ROOT.resolve(path));
  }

  String text() {
    return Checkout.read(file);
  }

  List<Block> blocks(String... languages) {
    return FENCED
        .matcher(text())
        .results()
        .map(block -> new Block(block.group(1), block.group(2)))
        .filter(block -> List.of(languages).contains(block.language()))
        .toList();
  }

  Stream<Link> links() {
    return LINK.matcher(prose())
        .results()
        .map(link -> new Link(
            link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1)).normalize(),
            link.group(2)));
  }

  /** Returns the anchors of the headings, as GitHub spells them. */
  Stream<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  private String prose() {
    return FENCED.matcher(text()).replaceAll("");
  }

  @Override
  public String toString() {
    return Checkout.ROOT.relativize(file).toString();
  }
}
