package dev.interlock.benchmarks.commands;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Writes a {@code jstack} dump to time {@code diagnose} with. Two threads are deadlocked and half
 * of the rest queue behind them. Each stack is 50 frames deep, and one in five is unlike any other.
 */
final class LargeDump {
  private static final int DEPTH = 50;
  private static final int COMMON_STACKS = 100;

  private LargeDump() {}

  static void write(Path file, int threads) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode):\n\n");
      for (int id = 1; id <= threads; id++) {
        thread(out, id);
      }
      out.write("JNI global refs: 6, weak refs: 0\n");
    }
  }

  private static void thread(Writer out, int id) throws IOException {
    boolean blocked = id <= 2 || id % 2 == 0;
    out.write(
        "\"worker-%d\" #%1$d prio=5 os_prio=0 cpu=1.00ms elapsed=9.00s tid=0x%1$016x nid=0x%1$x %s  [0x00007f00]\n"
            .formatted(id, blocked ? "waiting for monitor entry" : "runnable"));
    out.write("   java.lang.Thread.State: " + (blocked ? "BLOCKED (on object monitor)" : "RUNNABLE")
        + "\n");
    Random path = new Random(id % 5 == 0 ? id + COMMON_STACKS : id % COMMON_STACKS);
    for (int depth = 0; depth < DEPTH; depth++) {
      int type = path.nextInt(200);
      out.write("\tat com.example.shop.orders.Service" + type + ".handle(Service" + type + ".java:"
          + (1 + path.nextInt(25)) + ")\n");
      if (depth == 0 && blocked) {
        out.write(
            "\t- waiting to lock <0x%016x> (a java.lang.Object)\n".formatted(id == 1 ? 2 : 1));
      } else if (depth == 3) {
        out.write("\t- locked <0x%016x> (a java.lang.Object)\n".formatted(id));
      }
    }
    out.write("\n");
  }
}
