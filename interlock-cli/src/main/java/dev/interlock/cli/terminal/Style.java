package dev.interlock.cli.terminal;

/** What a piece of text means. Picocli's markup is not used, since users' text could hold some. */
public enum Style {
  HEADING("1"),
  BAD("1;31"),
  GOOD("1;32"),
  DETAIL("2");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  String apply(String text) {
    return "\033[" + code + "m" + text + "\033[0m";
  }
}
