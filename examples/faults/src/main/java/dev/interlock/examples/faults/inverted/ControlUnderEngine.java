package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.store.Database;
import dev.interlock.examples.store.Note;
import dev.interlock.examples.store.Store;

/** Locks {@code control} under {@code engine}, so it can deadlock with a change of quota. */
public final class ControlUnderEngine extends Store {
  public ControlUnderEngine(Database database) {
    super(database);
  }

  @Override
  public void add(Note note) {
    openEngine(note.tenant())
        .runWrite(engine -> control.runRead(quota -> insert(engine, note, quota)));
  }
}
