package dev.interlock.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The forms that classes come in. */
class InputsTest {
  private static final String LIBRARY = """
      class Locks {
        static final LockOrder ORDER = LockOrder.of("control > engine");
        static final Mutex<int[]> CONTROL = ORDER.mutex("control", new int[1]);
        static final Mutex<int[]> ENGINE = ORDER.mutex("engine", new int[1]);
      }
      interface Admin { void reload(); }
      class RealAdmin implements Admin {
        public void reload() { try (Guard<int[]> g = Locks.CONTROL.lock()) {} }
        void inOrder() { try (Guard<int[]> c = Locks.CONTROL.lock(); Guard<int[]> e = Locks.ENGINE.lock()) {} }
      }
      class Plain { static void call(Admin admin) { admin.reload(); } }
      """;
  private static final String FAULTY = """
      class App {
        void handle(Admin admin) { try (Guard<int[]> g = Locks.ENGINE.lock()) { Plain.call(admin); } }
      }
      """;

  @TempDir
  Path folder;

  private Path library() throws IOException {
    return Fixtures.compile(LIBRARY, folder.resolve("library"));
  }

  private Path application() throws IOException {
    return Fixtures.compile(FAULTY, folder.resolve("app"), library());
  }

  private Path libraryJar() throws IOException {
    return Fixtures.jar(
        folder.resolve("library.jar"), Fixtures.entries("", folder.resolve("library")));
  }

  @Test
  void followsCallsIntoTheClassPathAndShowsTheOffendingChainAlone() throws IOException {
    Report report =
        Fixtures.check(new Inputs(List.of(application()), List.of(libraryJar()), List.of()));

    assertThat(report.findings().stream().map(Fixtures::methods))
        .containsExactly(List.of("RealAdmin.reload", "Plain.call", "App.handle"));
    assertThat(report.notCovered()).isEmpty();
  }

  @Test
  void whatInterlocksOwnJarsMayUseIsNotMissed() throws IOException {
    Path source = Files.writeString(folder.resolve("Binder.java"), """
        package dev.interlock.metrics;
        class Binder { void bind() { dev.interlock.lock.Mutex.of("x", ""); io.netty.buffer.Unpooled.buffer(); } }
        """);
    Path own = Fixtures.compile(source, folder.resolve("own"));

    assertThat(Fixtures.check(new Inputs(List.of(library()), List.of(own), List.of()))
            .notCovered())
        .isEmpty();
  }

  @Test
  void namesAMissingDependency() throws IOException {
    Report report = Fixtures.check(application());

    assertThat(report.findings()).isEmpty();
    assertThat(report.notCovered()).singleElement().asString().contains("Locks", "Plain");
  }

  @Test
  void aSpringBootJarIsCheckedAgainstItsOwnLibraries() throws IOException {
    Map<String, byte[]> entries = Fixtures.entries("BOOT-INF/classes/", application());
    entries.put("BOOT-INF/lib/library.jar", Files.readAllBytes(libraryJar()));

    Report report = Fixtures.check(Fixtures.jar(folder.resolve("boot.jar"), entries));

    assertThat(report.subject()).isEqualTo("1 class");
    assertThat(report.findings()).extracting(Finding::kind).containsExactly(Kind.ORDER_VIOLATION);
  }

  @Test
  void everyReleaseOfAMultiReleaseJarIsChecked() throws IOException {
    String text = """
        class App {
          static final YieldPoint POINT = YieldPoint.of("app::run::before_x");
          final Mutex<int[]> lock = Mutex.of("lock", new int[1]);
          void helper() { lock.run(v -> {}); }
          void run() { %s }
        }
        """;
    Path faulty =
        Fixtures.compile(text.formatted("lock.run(v -> helper());"), folder.resolve("faulty"));
    Path fixed = Fixtures.compile(text.formatted("helper();"), folder.resolve("fixed"));
    for (List<Path> releases :
        List.of(List.of(faulty, fixed), List.of(fixed, faulty), List.of(faulty, faulty))) {
      Map<String, byte[]> entries = Fixtures.entries("", releases.get(0));
      entries.putAll(Fixtures.entries("META-INF/versions/21/", releases.get(1)));

      assertThat(
              Fixtures.check(Fixtures.jar(folder.resolve("multi.jar"), entries)).findings())
          .extracting(Finding::kind)
          .containsExactly(Kind.REENTRY);
    }
  }

  @Test
  void eachReleaseOfAMultiReleaseJarIsAProgramOfItsOwn() throws IOException {
    String text = """
        class App {
          static final Mutex<int[]> LOCK = Mutex.of("lock", new int[1]);
          void run() { LOCK.run(v -> Helper.help()); }
        }
        class Helper {
          static final Object A = new Object(), B = new Object();
          static void help() { %s }
          static void nest() { synchronized (%s) { synchronized (%s) {} } }
        }
        """;
    Path base =
        Fixtures.compile(text.formatted("App.LOCK.run(v -> {});", "A", "B"), folder.resolve("8"));
    Path later = Fixtures.compile(text.formatted("", "B", "A"), folder.resolve("21"));
    Map<String, byte[]> entries = Fixtures.entries("", base);
    entries.put(
        "META-INF/versions/21/Helper.class", Files.readAllBytes(later.resolve("Helper.class")));

    assertThat(
            Fixtures.check(Fixtures.jar(folder.resolve("multi.jar"), entries)).findings())
        .extracting(Finding::kind)
        .containsOnly(Kind.REENTRY, Kind.FOREIGN_LOCK);
  }

  @Test
  void anExecutableBootArchiveMayStartWithAScript() throws IOException {
    Map<String, byte[]> entries = Fixtures.entries("WEB-INF/classes/", application());
    entries.put("WEB-INF/lib-provided/library.jar", Files.readAllBytes(libraryJar()));
    Path war = Files.writeString(folder.resolve("boot.war"), "#!/bin/sh\nexit\n");
    Files.write(
        war,
        Files.readAllBytes(Fixtures.jar(folder.resolve("plain.war"), entries)),
        StandardOpenOption.APPEND);

    assertThat(Fixtures.check(war).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.ORDER_VIOLATION);
  }

  @Test
  void aClassForAFutureJavaIsChecked() throws IOException {
    Path file = application().resolve("App.class");
    Files.write(
        file,
        ByteBuffer.wrap(Files.readAllBytes(file)).putInt(4, 0xFFFF_0000 | 99).array());

    assertThat(Fixtures.check(file, folder.resolve("library")).findings()).hasSize(1);
  }

  @Test
  void aDamagedDescriptorOfAMethodReferenceIsNamed() throws IOException {
    Path classes = Fixtures.compile(
        "class App { void run(List<String> all) { all.forEach(Objects::requireNonNull); } }",
        folder.resolve("app"));
    Path file = classes.resolve("App.class");
    String text = Files.readString(file, ISO_8859_1);
    Files.writeString(
        file, text.replace("Object;)Ljava/lang/Object;", "Object;(Ljava/lang/Object;"), ISO_8859_1);

    assertThat(Checker.check(Inputs.of(classes), List.of()).unreadable())
        .singleElement()
        .asString()
        .contains("App.class is not a readable class");
  }

  @Test
  void aWrongLengthInAClassIsNamed() throws IOException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "Huge", null, "java/lang/Object", null);
    writer.visitSource(null, "x");
    byte[] bytes = writer.toByteArray();
    // The last attribute is the one byte of debug text, with its name and its length before it.
    ByteBuffer.wrap(bytes)
        .putShort(bytes.length - 7, (short) 1)
        .putInt(bytes.length - 5, Integer.MAX_VALUE);
    Path file = Files.write(folder.resolve("Huge.class"), bytes);

    assertThat(Checker.check(Inputs.of(file), List.of()).unreadable())
        .singleElement()
        .asString()
        .contains("Huge.class is not a readable class");
  }

  @Test
  void aDamagedJarGivesTheRightResultOrSaysThatItIsDamaged() throws IOException {
    Map<String, byte[]> entries = Fixtures.entries("", application());
    entries.putAll(Fixtures.entries("", folder.resolve("library")));
    Path jar = Fixtures.jar(folder.resolve("app.jar"), entries);
    byte[] clean = Files.readAllBytes(jar);
    List<Finding> expected = Fixtures.check(jar).findings();
    Random random = new Random(8);
    for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
      byte[] bytes =
          Arrays.copyOf(clean, clean.length - (round % 10 == 0 ? random.nextInt(99) : 0));
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(jar, bytes);
      try {
        Report report = Fixtures.check(jar);
        if (report.notCovered().isEmpty() && report.subject().equals(entries.size() + " classes")) {
          assertThat(report.findings()).as("round " + round).isEqualTo(expected);
        }
      } catch (IOException refused) {
        assertThat(refused).hasMessageContaining("app.jar");
      }
    }
  }

  @Test
  void aCorruptClassIsNamedAndTheRestIsChecked() throws IOException {
    Path application = application();
    byte[] whole = Files.readAllBytes(application.resolve("App.class"));
    Files.write(application.resolve("Cut.class"), Arrays.copyOf(whole, whole.length / 2));
    Files.write(application.resolve("Text.class"), "hello".getBytes(UTF_8));
    Files.write(application.resolve("broken.jar"), "hello".getBytes(UTF_8));

    Checker.Result result =
        Checker.check(Inputs.of(application, folder.resolve("library")), List.of());

    assertThat(result.report().findings()).hasSize(1);
    assertThat(result.unreadable().toString()).contains("Cut.class", "Text.class", "broken.jar");
  }

  @Test
  void noDamageToAClassEndsTheCheck() throws IOException {
    Path classes = Fixtures.compile(Fixtures.resource("guards.java"), folder.resolve("guards"));
    Fixtures.compile(Fixtures.resource("points.java"), classes);
    Map<String, byte[]> entries = Fixtures.entries("", classes);
    Random random = new Random(5);
    int unreadable = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
      String name = round % 3 == 0 ? "points/Sites.class" : "guards/Cache.class";
      byte[] bytes = entries.get(name).clone();
      for (int edits = 1 + round % 4; edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      Files.write(classes.resolve(name), bytes);

      unreadable += Checker.check(Inputs.of(classes), List.of()).unreadable().size();

      Files.write(classes.resolve(name), entries.get(name));
    }
    assertThat(unreadable).isPositive();
  }

  @Test
  void aPathWithoutClassesIsAnError() throws IOException {
    Path good = library();
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path text = Files.writeString(folder.resolve("notes.txt"), "hello");

    assertThatThrownBy(() -> Fixtures.check(good, empty))
        .hasMessageContaining("empty holds no classes");
    assertThatThrownBy(() -> Fixtures.check(text)).hasMessageContaining("cannot read " + text);
    assertThatThrownBy(() -> Fixtures.check(folder.resolve("absent")))
        .hasMessageContaining("does not exist");
  }

  @Test
  void aChainOfAnyLengthIsShownWhole() throws IOException {
    StringBuilder text = new StringBuilder("""
        class Deep {
          static final Mutex<int[]> LOCK = Mutex.of("lock", new int[1]);
          static void top() { try (Guard<int[]> g = LOCK.lock()) { m0(); } }
          static void m5000() { try (Guard<int[]> g = LOCK.lock()) {} }
        """);
    for (int i = 0; i < 5000; i++) {
      text.append("static void m").append(i).append("() { m").append(i + 1).append("(); }\n");
    }

    Report report = Fixtures.check(Fixtures.compile(text + "}", folder.resolve("deep")));

    assertThat(
            report.findings().stream().map(finding -> Fixtures.methods(finding).size()))
        .containsExactly(5002);
  }

  @Test
  void aPackageCanBeNamedAsStrict() throws IOException {
    Path source = Files.writeString(
        folder.resolve("Old.java"), "package shop.cart; class Old { synchronized void add() {} }");
    Inputs inputs = Inputs.of(Fixtures.compile(source, folder.resolve("old")));

    assertThat(Checker.check(inputs, List.of("shop")).report().findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.FOREIGN_LOCK);
    Report mistyped = Checker.check(inputs, List.of("sho")).report();
    assertThat(mistyped.findings()).isEmpty();
    assertThat(mistyped.notes()).singleElement().asString().contains("strict package sho");
  }

  @Test
  void ofTestsOnlyTheArmedNamesAreChecked() throws IOException {
    Path main = Fixtures.compile("""
        class App {
          static final YieldPoint POINT = YieldPoint.of("app::run::before_read");
          final Mutex<int[]> lock = Mutex.of("lock", new int[1]);
        }
        """, folder.resolve("main"));
    Path tests = Fixtures.compile("""
        class AppTest {
          static final YieldPoint OWN = YieldPoint.of("test::own::before_x");
          synchronized void holdsOnPurpose() { new App().lock.lock(); OWN.arm(); }
          void mistyped() { Gate.at("app::run::before_raed").arm(); }
        }
        """, folder.resolve("tests"), main);

    assertThat(
            Fixtures.check(new Inputs(List.of(main), List.of(), List.of(tests))).findings())
        .extracting(Finding::advice)
        .containsExactly("Did you mean \"app::run::before_read\"?");
  }
}
