package dev.interlock.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows of docs/architecture.md, and the extent of the public API. */
class ArchitectureTest {
  private static final String[] JDK = {"java..", "javax..", "com.sun..", "jdk..", "org.jspecify.."};
  private static final String[] LIBRARIES = {
    "core", "diagnosis", "metrics", "watchdog", "explore", "junit", "check"
  };
  private static final Set<JavaModifier> VISIBLE =
      Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED);
  private static final Path PUBLIC_API = Path.of("src/test/resources/public-api.txt");
  private static final Map<String, JavaClasses> MODULES = new HashMap<>();

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', textBlock = """
      core         |                                 |
      diagnosis    | core                            | com.fasterxml.jackson gg.jte org.unbescape
      metrics      | core                            | io.prometheus io.micrometer
      watchdog     | core diagnosis metrics          | io.prometheus com.fasterxml.jackson
      explore      | core                            |
      junit        | core diagnosis explore          | org.junit org.opentest4j
      agent        | core diagnosis metrics watchdog | org.objectweb.asm
      check        | core diagnosis                  | org.objectweb.asm com.fasterxml.jackson
      maven-plugin | core diagnosis check            | org.apache.maven
      """)
  void aModuleUsesOnlyWhatItsArrowsAllow(String module, String modules, String libraries) {
    String[] allowed = Stream.of(
            Arrays.stream(JDK),
            words(libraries).map(library -> library + ".."),
            Stream.concat(Stream.of(module), words(modules))
                .flatMap(name -> module("interlock-" + name).stream())
                .map(JavaClass::getPackageName))
        .flatMap(packages -> packages)
        .distinct()
        .toArray(String[]::new);
    classes()
        .should()
        .onlyDependOnClassesThat(resideInAnyPackage(allowed))
        .check(module("interlock-" + module));
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples/service", "examples/faults"})
  void theExampleUsesThePublicApiAlone(String module) {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideOutsideOfPackage("dev.interlock..internal..")
        .check(module(module));
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "metrics", "watchdog", "explore", "junit"})
  void noPublicSignatureShowsAnInternalType(String module) {
    assertThat(module("interlock-" + module).stream()
            .filter(ArchitectureTest::isApi)
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(member ->
                member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
            .map(JavaMember::getFullName))
        .isEmpty();
  }

  /** A type that users can name is a promise, so adding one has to be deliberate. */
  @Test
  void thePublicTypesAreThoseThatAreListed() {
    List<String> actual = Stream.of(LIBRARIES)
        .flatMap(library -> module("interlock-" + library).stream())
        .filter(ArchitectureTest::isApi)
        .map(JavaClass::getName)
        .sorted()
        .toList();

    assertThat(actual)
        .as("the public types, against %s", PUBLIC_API)
        .containsExactlyInAnyOrderElementsOf(Checkout.read(PUBLIC_API).lines().toList());
  }

  private static boolean isApi(JavaClass type) {
    return !isInternal(type)
        && !Collections.disjoint(type.getModifiers(), VISIBLE)
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().contains(".internal");
  }

  private static Stream<String> words(String text) {
    return text == null ? Stream.empty() : Arrays.stream(text.split(" +"));
  }

  private static JavaClasses module(String folder) {
    return MODULES.computeIfAbsent(
        folder,
        unused -> new ClassFileImporter()
            .withImportOption(location -> !location.contains("/META-INF/"))
            .importPath(Checkout.ROOT.resolve(folder).resolve("target/classes")));
  }
}
