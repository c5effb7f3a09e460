package dev.interlock.internal;

/** Undoes a registration when closed. */
@FunctionalInterface
public interface Registration extends AutoCloseable {
  @Override
  void close();
}
