package dev.interlock.agent.internal.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** The class that is being woven. Only the name and the origin are known until it is read. */
public final class Woven {
  /** Where a class comes from. */
  public enum Origin {
    /** The module {@code java.base}. */
    BASE,
    /** Another module of the JDK, or the boot class path. */
    PLATFORM,
    /** Anywhere else. */
    HOST
  }

  private final String name;
  private final Origin origin;
  int version;
  List<String> interfaces = List.of();

  @Nullable
  String sourceFile;

  /** Whether its source class has other classes, but for those of lambdas. */
  boolean hasNestmates;

  /** Set if the class may have any. */
  @Nullable
  PollingLoops pollingLoops;

  /** Creates the description of a class, whose name has slashes. */
  public Woven(String name, Origin origin) {
    this.name = name;
    this.origin = origin;
  }

  /** Returns the name, with slashes. */
  public String name() {
    return name;
  }

  /** Returns where the class comes from. */
  public Origin origin() {
    return origin;
  }

  /** Returns the place of an instruction, as a stack trace would show it. */
  public StackTraceElement place(MethodNode method, AbstractInsnNode instruction) {
    return new StackTraceElement(
        name.replace('/', '.'), method.name, sourceFile, lineOf(instruction));
  }

  /** Returns the name of the class that this one is nested in, or else its own. */
  String topLevel() {
    int nested = name.indexOf('$');
    return nested < 0 ? name : name.substring(0, nested);
  }

  boolean hasFrames() {
    return version >= Opcodes.V1_6;
  }

  boolean hasClassConstants() {
    return version >= Opcodes.V1_5;
  }

  private static int lineOf(AbstractInsnNode instruction) {
    for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return -1;
  }
}
