package dev.interlock.examples.store;

import dev.interlock.lock.Guard;
import dev.interlock.lock.LockOption;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import dev.interlock.point.Failpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The durable state. Every method but {@link #sessions} may block, so the loop offloads them. */
public class Store implements AutoCloseable {
  public static final int MAX_QUOTA = 1000;
  private static final int MAX_TENANTS = 64;

  // These sites are synchronous, and one is under a lock, so they are failpoints.
  private static final Failpoint BEFORE_INSERT = Failpoint.of("store::add::before_insert");
  private static final Failpoint BEFORE_ENGINE = Failpoint.of("store::search::before_engine");

  /** How many notes a tenant may have. No engine ever has more. */
  protected final RwLock<Long> control;

  /** The one connection. Between two holds no statement is open, and every change is on disk. */
  protected final Mutex<Database> conn;

  /**
   * The engine of each tenant. An engine is never removed, so it may be used after the look-up. Its
   * own lock, {@code engine}, keeps the invariant of {@link Engine}.
   */
  private final Mutex<Map<String, RwLock<Engine>>> tenantPool =
      Locks.ORDER.mutex("tenant_pool", new HashMap<>());

  /** The newest note of each tenant that has written since the start. */
  private final Mutex<Map<String, Long>> activeSessions =
      Locks.ORDER.mutex("active_sessions", new HashMap<>(), LockOption.BRIEF);

  private final Indexes indexes = new Indexes();

  /** One tenant's notes, each of which is on disk and in the indexes. */
  protected static final class Engine {
    private final List<Long> notes = new ArrayList<>();
  }

  /** Takes over the database, and indexes its notes. */
  public Store(Database database) {
    control = Locks.ORDER.rwLock("control", database.get("quota").orElse((long) MAX_QUOTA));
    for (Note note : database.notes()) {
      openEngine(note.tenant()).runWrite(engine -> index(engine, note));
    }
    conn = Locks.ORDER.mutex("conn", database);
  }

  /** Raises the high-water mark to at least the given value, and returns the mark. */
  public long raiseHighWater(long atLeast) {
    return conn.with(database -> {
      long stored = database.get("high_water").orElse(0L);
      if (atLeast > stored) {
        database.set("high_water", atLeast);
      }
      return Math.max(stored, atLeast);
    });
  }

  /** Stores a note. The quota is locked before the engine, as {@link #setQuota} locks them. */
  public void add(Note note) {
    control.runRead(
        quota -> openEngine(note.tenant()).runWrite(engine -> insert(engine, note, quota)));
  }

  /** Returns the tenant's note that is most like {@code text}, followed by its ancestors. */
  public List<Note> search(String tenant, String text) {
    Optional<RwLock<Engine>> found = tenantPool.with(pool -> Optional.ofNullable(pool.get(tenant)));
    if (found.isEmpty()) {
      return List.of();
    }
    BEFORE_ENGINE.hit();
    List<Long> line =
        indexes.ancestry(found.get().withRead(engine -> indexes.nearest(engine.notes, text)));
    return conn.with(
        database -> line.stream().flatMap(id -> database.note(id).stream()).toList());
  }

  /** Changes the quota, unless a tenant has more notes already. */
  public void setQuota(long notes) {
    try (Guard<Long> quota = control.write()) {
      for (RwLock<Engine> tenant : tenantPool.with(pool -> List.copyOf(pool.values()))) {
        if (tenant.withRead(engine -> engine.notes.size() > notes)) {
          throw new ConflictException("a tenant has more than " + notes + " notes already");
        }
      }
      conn.run(database -> database.set("quota", notes));
      quota.set(notes);
    }
  }

  /** Returns the newest note of each tenant that has written since the start. */
  public Map<String, Long> sessions() {
    return activeSessions.with(TreeMap::new);
  }

  @Override
  public void close() {
    conn.run(Database::close);
  }

  protected final void insert(Engine engine, Note note, long quota) {
    if (engine.notes.size() >= quota) {
      throw new ConflictException("the tenant has reached its quota of " + quota + " notes");
    }
    BEFORE_INSERT.hit();
    try (Guard<Database> database = conn.lock()) {
      if (note.parent() != Note.NONE && !hasParent(database.get(), note)) {
        throw new ConflictException("the tenant has no note " + note.parent());
      }
      database.get().insert(note);
    }
    index(engine, note);
    activeSessions.run(newest -> newest.merge(note.tenant(), note.timestamp(), Math::max));
  }

  /** A helper is given what its caller has locked, and takes no lock of its own. */
  protected boolean hasParent(Database database, Note note) {
    return database
        .note(note.parent())
        .filter(parent -> parent.tenant().equals(note.tenant()))
        .isPresent();
  }

  protected final RwLock<Engine> openEngine(String tenant) {
    return tenantPool.with(pool -> {
      if (pool.size() == MAX_TENANTS && !pool.containsKey(tenant)) {
        throw new ConflictException("there are " + MAX_TENANTS + " tenants already");
      }
      return pool.computeIfAbsent(tenant, unused -> Locks.ORDER.rwLock("engine", new Engine()));
    });
  }

  private void index(Engine engine, Note note) {
    indexes.add(note);
    engine.notes.add(note.timestamp());
  }
}
