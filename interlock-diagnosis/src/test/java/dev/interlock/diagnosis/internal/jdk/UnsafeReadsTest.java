package dev.interlock.diagnosis.internal.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class UnsafeReadsTest {
  /** Otherwise the watchdog of a modular application would silently miss a starved pool. */
  @Test
  void theModulePathResolvesUnsafeToo() throws URISyntaxException {
    Path classes = Path.of(
        UnsafeReads.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ModuleDescriptor module =
        ModuleFinder.of(classes).find("dev.interlock.diagnosis").orElseThrow().descriptor();

    assertThat(module.requires())
        .filteredOn(required -> !required.modifiers().contains(Requires.Modifier.STATIC))
        .extracting(Requires::name)
        .contains("jdk.unsupported");
  }
}
