package dev.interlock.agent.internal.weave;

import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/*
 * Overview. Every class of the host comes through here, and few have anything of interest. Visiting
 * their instructions would be most of what the agent adds to a start-up. So the constant pool is
 * searched for members of interest, and code only for the bytes that a monitor or a use of such a
 * member would have. An operand can look the same, which merely selects a method that no rewrite
 * then changes.
 */
/** Finds the methods of a class that some rewrite selects, without decoding their code. */
final class MethodScan {
  private static final int FIELD_REFERENCE = 9;
  private static final int METHOD_REFERENCE = 10;
  private static final int INTERFACE_METHOD_REFERENCE = 11;

  private final ClassReader reader;
  private final byte[] bytes;
  private final Woven type;
  private final Rewrite[] rewrites;
  private final char[] buffer;
  private final BitSet members = new BitSet();
  private boolean monitors;
  private boolean everyMethod;

  /** The offset of what is read next. */
  private int at;

  MethodScan(ClassReader reader, byte[] bytes, Woven type, Rewrite[] rewrites) {
    this.reader = reader;
    this.bytes = bytes;
    this.type = type;
    this.rewrites = rewrites;
    buffer = new char[reader.getMaxStringLength()];
  }

  /** Completes the description of the class, and returns the selected methods by position. */
  BitSet select() {
    type.version = reader.readUnsignedShort(6);
    type.interfaces = List.of(reader.getInterfaces());
    for (Rewrite rewrite : rewrites) {
      monitors |= rewrite.selectsMonitors();
      everyMethod |= rewrite.selectsClass(type, reader, bytes);
    }
    readFields();
    findMembers();
    BitSet selected = new BitSet();
    for (int method = 0, methods = count(); method < methods; method++) {
      selected.set(method, selectsNextMethod());
    }
    return selected;
  }

  private int count() {
    at += 2;
    return reader.readUnsignedShort(at - 2);
  }

  private void readFields() {
    at = reader.header + 8 + 2 * type.interfaces.size();
    for (int fields = count(); fields > 0; fields--) {
      if ((reader.readUnsignedShort(at) & Opcodes.ACC_VOLATILE) == 0 && isBoolean(at + 4)) {
        for (Rewrite rewrite : rewrites) {
          rewrite.notePlainBoolean(type, reader.readUTF8(at + 2, buffer));
        }
      }
      at += 6;
      for (int attributes = count(); attributes > 0; attributes--) {
        at += 6 + reader.readInt(at + 2);
      }
    }
  }

  /** Takes the offset of the index of a field's descriptor. */
  private boolean isBoolean(int offset) {
    return bytes[reader.getItem(reader.readUnsignedShort(offset)) + 2] == 'Z';
  }

  private void findMembers() {
    for (int index = 1; index < reader.getItemCount(); index++) {
      int item = reader.getItem(index);
      int tag = item == 0 ? 0 : bytes[item - 1];
      boolean field = tag == FIELD_REFERENCE;
      if ((field || tag == METHOD_REFERENCE || tag == INTERFACE_METHOD_REFERENCE)
          && selectsMember(item, field)) {
        members.set(index);
      }
    }
  }

  private boolean selectsMember(int item, boolean field) {
    int member = reader.getItem(reader.readUnsignedShort(item + 2));
    if (field && !isBoolean(member + 2)) {
      return false;
    }
    String owner = reader.readClass(item, buffer);
    String name = reader.readUTF8(member, buffer);
    String descriptor = reader.readUTF8(member + 2, buffer);
    for (Rewrite rewrite : rewrites) {
      if (field
          ? rewrite.selectsStore(owner, name)
          : rewrite.selectsCall(owner, name, descriptor)) {
        return true;
      }
    }
    return false;
  }

  private boolean selectsNextMethod() {
    int method = at;
    boolean selected = false;
    at += 6;
    for (int attributes = count(); attributes > 0; attributes--) {
      if (reader.readUTF8(at, buffer).equals("Code")) {
        selected =
            everyMethod || selectsByName(method) || selectsCode(at + 14, reader.readInt(at + 10));
      }
      at += 6 + reader.readInt(at + 2);
    }
    return selected;
  }

  private boolean selectsByName(int method) {
    int access = reader.readUnsignedShort(method);
    String name = reader.readUTF8(method + 2, buffer);
    String descriptor = reader.readUTF8(method + 4, buffer);
    for (Rewrite rewrite : rewrites) {
      if (rewrite.selectsMethod(type, access, name, descriptor)) {
        return true;
      }
    }
    return false;
  }

  private boolean selectsCode(int start, int length) {
    boolean enters = false;
    boolean exits = false;
    for (int i = start; i < start + length; i++) {
      int opcode = bytes[i] & 0xff;
      enters |= opcode == Opcodes.MONITORENTER;
      exits |= opcode == Opcodes.MONITOREXIT;
      if (opcode >= Opcodes.PUTSTATIC
          && opcode <= Opcodes.INVOKEINTERFACE
          && opcode != Opcodes.GETFIELD
          && members.get(reader.readUnsignedShort(i + 1))) {
        return true;
      }
    }
    return monitors && enters && exits;
  }
}
