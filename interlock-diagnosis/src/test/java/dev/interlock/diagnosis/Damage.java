package dev.interlock.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Seeded damage to a file: the sort that editing, cutting and bad transfers do. */
public final class Damage {
  /** How many inputs a fuzz test tries. For a long run, pass {@code -Dfuzz.rounds=N}. */
  public static final int ROUNDS = Integer.getInteger("fuzz.rounds", 600);

  private static final List<String> TOKENS = List.of(
      "\"",
      "(",
      ")",
      "[",
      "]",
      "{",
      "}",
      "<",
      ">",
      "@",
      ":",
      ",",
      "#",
      "/",
      "\\",
      " ",
      "\n",
      "\r",
      "\0",
      "-1",
      "0",
      "null",
      "true",
      "{}",
      "[]",
      "1e999",
      "99999999999999999999",
      "&#x0;",
      "&lt;",
      "<br>",
      "$$Lambda",
      " owned by ",
      "at ",
      "\"threads\":[",
      "{\"log\":\"",
      "\uFEFF",
      "\ud800");

  private Damage() {}

  /** Returns one of the samples with up to four faults, some of them spliced in from the others. */
  public static byte[] to(List<String> samples, Random random) {
    StringBuilder text = new StringBuilder(any(samples, random));
    for (int faults = 1 + random.nextInt(4); faults > 0; faults--) {
      int from = random.nextInt(text.length() + 1);
      int to = Math.min(text.length(), from + random.nextInt(1 << random.nextInt(9)));
      switch (random.nextInt(5)) {
        case 0 -> text.delete(from, to);
        case 1 -> text.insert(from, text.substring(from, to));
        case 2 -> text.insert(from, slice(any(samples, random), random));
        case 3 -> text.replace(from, wordEnd(text, from), any(TOKENS, random));
        default -> text.replace(from, to, any(TOKENS, random));
      }
    }
    byte[] bytes = text.toString().getBytes(random.nextInt(8) == 0 ? UTF_16 : UTF_8);
    if (bytes.length > 0 && random.nextInt(4) == 0) {
      bytes[random.nextInt(random.nextBoolean() ? bytes.length : Math.min(4, bytes.length))] =
          (byte) (random.nextBoolean() ? 0 : random.nextInt());
    }
    return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 1)) : bytes;
  }

  private static int wordEnd(CharSequence text, int from) {
    int end = from;
    while (end < text.length() && ", \n}]".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  private static String slice(String text, Random random) {
    int from = random.nextInt(text.length());
    return text.substring(from, Math.min(text.length(), from + random.nextInt(300)));
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
