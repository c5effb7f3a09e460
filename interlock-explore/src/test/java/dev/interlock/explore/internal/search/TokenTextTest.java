package dev.interlock.explore.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenTextTest {
  private static final String TOKEN =
      "v1,a=lock%20seats/2+1,pool/3,loop@m::s::after_x/2,b+4,/fault=m::s::before_y/2,/held=m::s::after_z,end";

  @Test
  void readsWhatItWrites() {
    assertThat(TokenText.write(TokenText.read(TOKEN))).isEqualTo(TOKEN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF \"%s\"\r\n",
        "`%s`",
        "\u201c%s\u201d",
        "replay = \"%s\", seed = 1",
        "It fails with %s.",
        "\u001b[1m%s\u001b[m",
        "[ERROR] Replay token: %s\n[ERROR] To pin it with gates:",
        "expected: <v2,x,end>\nReplay token: %s\nTo pin it with gates:\n@Test"
      })
  void readsATokenAsPeoplePasteIt(String form) {
    assertThat(TokenText.read(form.formatted(TOKEN))).isEqualTo(TokenText.read(TOKEN));
  }

  @Test
  void readsATokenThatIsWrappedAnywhereAfterItsVersion() {
    for (int at = 2; at < TOKEN.length(); at++) {
      assertThat(TokenText.read(TOKEN.substring(0, at) + "\r\n  " + TOKEN.substring(at)))
          .isEqualTo(TokenText.read(TOKEN));
    }
  }

  @Test
  void noPartOfATokenPassesForAWholeOne() {
    String token = "v1,a,endpoint,end.b,end@m::s::after_x,end";
    assertThat(TokenText.write(TokenText.read(token))).isEqualTo(token);
    assertRefused("v1,a,endpoint,end.b,end@m", "cut short");
    assertRefused("v1,a,end,b", "cut short");
    assertRefused(TOKEN + "\n" + TOKEN, "more than one");
  }

  @Test
  void saysWhatIsWrong() {
    assertRefused("", "no replay token");
    assertRefused("v2,a,end", "format v2");
    assertRefused("v1", "cut short");
    assertRefused(TOKEN.substring(0, 40), "cut short");
    assertRefused("v1,a+0,end", "damaged at \"a+0\"");
    assertRefused("v1,a+99999999999,end", "damaged");
    assertRefused("v1,a%zz,end", "damaged");
    assertRefused("v1," + "a".repeat(20 << 20), "at most");
  }

  @Test
  void anyDamageGivesATokenOrAClearError() {
    Random random = new Random(6);
    String alphabet = TOKEN + "\0é\\(";
    for (int i = 0; i < Integer.getInteger("rounds", 20_000); i++) {
      StringBuilder damaged = new StringBuilder(TOKEN);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(damaged.length());
        damaged.replace(
            at, at + random.nextInt(3), "" + alphabet.charAt(random.nextInt(alphabet.length())));
      }
      try {
        Token token = TokenText.read(damaged.toString());
        assertThat(TokenText.read(TokenText.write(token))).isEqualTo(token);
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageContaining("replay token");
      }
    }
  }

  private static void assertRefused(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TokenText.read(text))
        .withMessageContaining(reason);
  }
}
