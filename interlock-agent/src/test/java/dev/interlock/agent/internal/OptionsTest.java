package dev.interlock.agent.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @Test
  void byDefaultNoPortIsOpened() {
    assertThat(Options.parse("").port).isNegative();
  }

  @Test
  void aPathMayHoldCommasAndSpaces() {
    Options options = Options.parse("out=my files,old,port=9000,");

    assertThat(options.out).hasName("my files,old");
    assertThat(options.port).isEqualTo(9000);
  }

  @Test
  void anInjectionMayHoldWhatLooksLikeAnOption() {
    Options options = Options.parse("inject=a.B#c(int,int)=panic(x=1,port=2),port=3");

    assertThat(options.injections).containsExactly("a.B#c(int,int)=panic(x=1,port=2)");
    assertThat(options.port).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "port=http,number from 1 to 65535",
    "port=70000,70000",
    "out,name=value",
    "out=,name=value"
  })
  void aBadOptionIsExplained(String text, String explanation) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse(text))
        .withMessageContaining(explanation);
  }
}
