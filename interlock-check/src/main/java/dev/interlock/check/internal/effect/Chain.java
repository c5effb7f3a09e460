package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that lead to an action. Chains share their tails, so each caller adds one link. */
public final class Chain {
  private final Site site;
  private final @Nullable Chain rest;
  private final Site last;
  private final int length;
  private final int bypasses;

  Chain(Site site, @Nullable Chain rest) {
    this.site = site;
    this.rest = rest;
    last = rest == null ? site : rest.last;
    length = rest == null ? 1 : rest.length + 1;
    bypasses = site.bypasses() + (rest == null ? 0 : rest.bypasses);
  }

  /** Returns the outermost call. */
  public Site first() {
    return site;
  }

  /** Returns the site of the action. */
  public Site last() {
    return last;
  }

  public int length() {
    return length;
  }

  /** Returns in how many ways the calls can end normally without the action. */
  public int bypasses() {
    return bypasses;
  }

  /** Returns the sites as a stack: the action first, the outermost call last. */
  public List<Site> stack() {
    List<Site> sites = new ArrayList<>(length);
    for (Chain link = this; link != null; link = link.rest) {
      sites.add(link.site);
    }
    Collections.reverse(sites);
    return sites;
  }

  /** Returns this chain, continued by {@code tail}. */
  Chain then(Chain tail) {
    Chain joined = tail;
    for (Site call : stack()) {
      joined = new Chain(call, joined);
    }
    return joined;
  }
}
