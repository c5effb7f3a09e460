package dev.interlock.agent.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.agent.internal.track.Sites;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class MethodScanTest {
  private final Rewrite[] rewrites = {new CallRewrite(new Sites()), new MonitorRewrite(new Sites())
  };

  @Test
  void selectsWhatDecodingWouldAndLittleElse() throws IOException {
    int needed = 0;
    int selected = 0;
    for (Path file : classesOfTheJdk()) {
      byte[] bytes = Files.readAllBytes(file);
      ClassReader reader = new ClassReader(bytes);
      Woven type = new Woven(reader.getClassName(), Woven.Origin.HOST);
      BitSet scanned = new MethodScan(reader, bytes, type, rewrites).select();
      ClassNode decoded = new ClassNode();
      reader.accept(decoded, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      for (int i = 0; i < decoded.methods.size(); i++) {
        MethodNode method = decoded.methods.get(i);
        if (isOfInterest(type, method)) {
          needed++;
          assertThat(scanned.get(i)).as("%s.%s", decoded.name, method.name).isTrue();
        }
      }
      selected += scanned.cardinality();
    }

    assertThat(needed).isGreaterThan(500);
    assertThat(selected).isLessThan(needed * 11 / 10);
  }

  private boolean isOfInterest(Woven type, MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .anyMatch(instruction -> instruction.getOpcode() == Opcodes.MONITORENTER
            || rewrites[0].selectsMethod(type, method.access, method.name, method.desc)
            || rewrites[1].selectsMethod(type, method.access, method.name, method.desc)
            || (instruction instanceof MethodInsnNode call
                && rewrites[0].selectsCall(call.owner, call.name, call.desc)));
  }

  private static List<Path> classesOfTheJdk() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/java.base/java/util")))) {
      return files.filter(file -> file.toString().endsWith(".class")).toList();
    }
  }
}
