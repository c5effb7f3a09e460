package dev.interlock.agent.internal.inject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.junit.InterlockTest;
import dev.interlock.lock.Mutex;
import dev.interlock.point.Failpoint;
import dev.interlock.point.FailpointException;
import dev.interlock.point.Gate;
import dev.interlock.point.Inject;
import dev.interlock.point.YieldPoint;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

@InterlockTest(deadline = 180)
class InjectOnAgent {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Ledger ledger = new Ledger();

  @ParameterizedTest
  @CsvSource(textBlock = """
      post,                         0, false
      post@lock[1],                 1, false
      post@after-lock[1],           1, false
      post@lock[2],                 2, false
      post@after-lock[2],           2, true
      post@call:flush,              3, true
      post@after-call:Ledger#flush, 4, true
      post@call:add[5],             5, false
      post()@exit,                  6, false
      """)
  void aGateParksTheThreadAtThePlace(String place, int steps, boolean locked) throws Exception {
    FutureTask<?> posting = new FutureTask<>(ledger::post, null);
    try (Gate gate = Inject.yieldPoint(Ledger.class, place).arm()) {
      new Thread(posting).start();
      gate.awaitArrival(PATIENCE);
      assertThat(ledger.steps).hasSize(steps);
      assertThat(ledger.lock.isLocked()).isEqualTo(locked);
    }
    posting.get();
    assertThat(ledger.steps).hasSize(6);
  }

  @Test
  void injectingTwiceGivesOnePointWhichTellsInstancesApart() {
    Inject.yieldPoint(Ledger.class, "get");
    YieldPoint again = Inject.yieldPoint(Ledger.class, "get@entry");
    try (Gate gate = again.forInstance(ledger).arm()) {
      gate.open();
      Supplier<String> throughBridge = ledger;
      assertThat(throughBridge.get()).isEqualTo(new Ledger().get());
      assertThat(gate.arrivals()).isOne();
    }
  }

  @Test
  void aLoopAtTheStartOfABlockDoesNotRepeatThePoint() {
    try (Gate gate = Inject.yieldPoint(Ledger.class, "fill@after-lock").arm()) {
      gate.open();
      ledger.fill();
      assertThat(gate.arrivals()).isOne();
    }
  }

  @Test
  void anUnarmedYieldPointMayBeUnderAnInterlockLock() {
    Inject.yieldPoint(Ledger.class, "get@exit");
    assertThat(Mutex.of("ledger", ledger).<String>with(Ledger::get)).isEqualTo("ledger");
  }

  @Test
  void aPanicThrowsTheClassThatItNames() throws IOException {
    Failpoint flush = Inject.failpoint(Ledger.class, "save@call:flush");
    try (Failpoint.Armed armed = flush.configure("1*panic(java.io.IOException: disk full)")) {
      assertThatThrownBy(ledger::save).isInstanceOf(IOException.class).hasMessage("disk full");
      ledger.save();
      assertThat(armed.hitCount()).isOne();
    }
    assertThat(ledger.steps).containsExactly("flush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"post@after-lock[1]", "post@after-lock[2]", "audit@after-lock"})
  void aPanicAfterALockReleasesIt(String place) {
    Inject.failpoint(Ledger.class, place).configure("panic(no class)");
    assertThatThrownBy(place.startsWith("post") ? ledger::post : ledger::audit)
        .isInstanceOf(FailpointException.class)
        .hasMessage("no class");
    assertThat(Thread.holdsLock(ledger)).isFalse();
    assertThat(ledger.lock.isLocked()).isFalse();
    assertThat(ledger.stamps.isWriteLocked()).isFalse();
  }

  @Test
  void returnSkipsAMethodAtItsEntryAndReplacesItsResultAtItsExit() {
    Inject.failpoint(Ledger.class, "balance").configure("1*return(-1)->1*return");
    assertThat(ledger.balance()).isEqualTo(-1);
    assertThat(ledger.balance()).isZero();
    assertThat(ledger.steps).isEmpty();
    Inject.failpoint(Ledger.class, "balance@exit").configure("1*return(9)");
    assertThat(ledger.balance()).isEqualTo(9);
    assertThat(ledger.balance()).isEqualTo(5);
    assertThat(ledger.steps).hasSize(2);
  }

  @Test
  void returnSuitsTheTypeOfItsSite() {
    Inject.failpoint(Ledger.class, "post").configure("return");
    ledger.post();
    assertThat(ledger.steps).isEmpty();
    Inject.failpoint(Ledger.class, "history").configure("return");
    assertThat(ledger.history()).isNull();
    Inject.failpoint(Ledger.class, "isEmpty@after-call:size").configure("return(4)");
    assertThat(ledger.isEmpty()).isFalse();
  }

  @Test
  void parametersPickOneOverload() {
    Inject.failpoint(Ledger.class, "scale(double)").configure("return(0.5)");
    assertThat(Ledger.scale(700)).isEqualTo(0.5);
    assertThat(Ledger.scale(new String[] {"a"}, 0)).isEqualTo("a");
    Inject.failpoint(Ledger.class, "scale(String[], int)").configure("return(b)");
    assertThat(Ledger.scale(new String[] {"a"}, 0)).isEqualTo("b");
  }

  @Test
  void aReturnThatTheSiteCannotMakeSaysWhy() {
    Inject.failpoint(Ledger.class, "balance").configure("return(much)");
    assertThatIllegalStateException()
        .isThrownBy(ledger::balance)
        .withMessageContaining("\"much\" is not a value of type long");
    Inject.failpoint(Ledger.class, "post@lock").configure("return");
    assertThatIllegalStateException().isThrownBy(ledger::post).withMessageContaining("@entry");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<init>", "<init>@call:<init>[1]", "<init>@exit"})
  void aConstructorTakesAPoint(String place) {
    Inject.failpoint(Ledger.class, place).configure("panic");
    assertThatThrownBy(Ledger::new).isInstanceOf(FailpointException.class);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      pots                 | no such method | #post@entry
      hashCode             | inherited      | @entry
      scale(float)         | no such method | #scale(double)@entry
      post@call:flsh       | no such place  | #post@call:flush
      post@call:List#flush | no such place  | #post@call:Ledger#flush
      post@lock[3]         | no such place  | #post@lock
      balance@lock         | its caller     | #balance@after-lock
      """)
  void aPlaceThatMatchesNothingListsNearMatches(String place, String reason, String near) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Inject.yieldPoint(Ledger.class, place))
        .withMessageContainingAll("matches nothing", reason)
        .satisfies(error ->
            assertThat(error.getMessage().lines().skip(1)).anyMatch(line -> line.endsWith(near)));
  }

  @Test
  void theJdkIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Inject.failpoint(String.class, "length"))
        .withMessageContaining("@call");
  }

  @Test
  void aClassFromJava1WhichReusesTheSlotOfThisTakesPoints() throws Exception {
    Class<?> old = generate("Old", Opcodes.V1_1, 0);
    Inject.failpoint(old, "size").configure("1*return(2)");
    Object instance = old.getConstructor().newInstance();
    assertThat(old.getMethod("size").invoke(instance)).isEqualTo(2);
    Inject.failpoint(old, "size@exit").configure("1*return(3)");
    assertThat(old.getMethod("size").invoke(instance)).isEqualTo(3);
    assertThat(old.getMethod("size").invoke(instance)).isEqualTo(1);
  }

  @Test
  void aMethodWithNoRoomForThePointIsAnError() throws Exception {
    Class<?> full = generate("Full", Opcodes.V17, 65_530);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Inject.failpoint(full, "size"))
        .withMessageContaining("cannot change the class");
  }

  private static Class<?> generate(String name, int version, int padding) throws Exception {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String internalName = Ledger.class.getPackageName().replace('.', '/') + "/" + name;
    writer.visit(version, Opcodes.ACC_PUBLIC, internalName, null, "java/lang/Object", null);
    MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);
    MethodVisitor size = writer.visitMethod(Opcodes.ACC_PUBLIC, "size", "()I", null, null);
    for (int i = 0; i < padding; i++) {
      size.visitInsn(Opcodes.NOP);
    }
    size.visitInsn(Opcodes.ICONST_1);
    size.visitVarInsn(Opcodes.ISTORE, 0);
    size.visitVarInsn(Opcodes.ILOAD, 0);
    size.visitInsn(Opcodes.IRETURN);
    size.visitMaxs(0, 0);
    return MethodHandles.lookup().defineClass(writer.toByteArray());
  }
}
