package dev.interlock.agent.internal.weave;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.MethodNode;

/**
 * One sort of change to bytecode. The {@link Weaver} reads each class that some rewrite covers, and
 * builds a tree only of the methods that some rewrite selects.
 *
 * <p>A rewrite runs while a class loads, on any thread. It must load no class of the host, add no
 * member and change no modifier. Frames are not recomputed, so code that adds a branch target must
 * add its frame; see {@link Code}.
 */
public interface Rewrite {
  /** Returns whether anything in this class could be of interest. */
  boolean covers(Woven type);

  /** Looks at a class before its methods, and returns whether all of them are of interest. */
  default boolean selectsClass(Woven type, ClassReader reader, byte[] bytes) {
    return false;
  }

  /** Looks at a {@code boolean} field that is not volatile, before the methods of its class. */
  default void notePlainBoolean(Woven type, String name) {}

  /** Returns whether a method with a body is of interest for what it is. */
  default boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return false;
  }

  /** Returns whether a method is of interest because it makes this call. */
  default boolean selectsCall(String owner, String name, String descriptor) {
    return false;
  }

  /** Returns whether a method is of interest because it stores to this {@code boolean} field. */
  default boolean selectsStore(String owner, String name) {
    return false;
  }

  /** Returns whether a method is of interest because it enters or leaves a monitor. */
  default boolean selectsMonitors() {
    return false;
  }

  /** Changes a method that this or another rewrite selected, if it is of interest. */
  void apply(Woven type, MethodNode method);
}
