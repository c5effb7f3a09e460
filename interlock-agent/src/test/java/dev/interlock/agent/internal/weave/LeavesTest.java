package dev.interlock.agent.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class LeavesTest {
  @SuppressWarnings("unused") // Read as bytecode.
  private static final class Sample {
    static int total;
    volatile int count;
    int turns;

    synchronized int getter() {
      return count > 0 ? count + total : Math.abs(count);
    }

    synchronized int plainText(String text) {
      return text.indexOf("x");
    }

    synchronized String foreignText(Object value) {
      return String.valueOf(value);
    }

    synchronized void callback(Runnable task) {
      task.run();
    }

    synchronized void spin() {
      while (count == 0) {
        turns++;
      }
    }

    synchronized void nest(Object other) {
      synchronized (other) {
        turns++;
      }
    }

    synchronized Object initialiser() {
      return Thread.State.NEW;
    }
  }

  @Test
  void aLeafRunsNoOtherCodeAndHasNoLoop() throws IOException {
    assertThat(leavesOf(Sample.class))
        .containsExactly("getter()I", "plainText(Ljava/lang/String;)I");
  }

  @Test
  void aStringBufferIsALeafUnlessItIsGivenAnObject() throws IOException {
    String returned = "Ljava/lang/StringBuffer;";
    List<String> foreign = Stream.of("Object", "StringBuffer", "CharSequence")
        .map(type -> "append(Ljava/lang/" + type + ";)" + returned)
        .toList();

    assertThat(leavesOf(StringBuffer.class))
        .contains("append(Ljava/lang/String;)" + returned, "length()I")
        .doesNotContainAnyElementsOf(foreign);
  }

  private static List<String> leavesOf(Class<?> type) throws IOException {
    ClassNode node = new ClassNode();
    new ClassReader(type.getName()).accept(node, 0);
    Woven woven = new Woven(node.name, Woven.Origin.HOST);
    return node.methods.stream()
        .filter(method -> (method.access & Opcodes.ACC_SYNCHRONIZED) != 0)
        .filter(method -> Leaves.isLeaf(woven, method))
        .map(method -> method.name + method.desc)
        .toList();
  }
}
