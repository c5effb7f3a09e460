package dev.interlock.examples.http;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;

/** A request's path and parameters. Each getter refuses a bad value, naming the parameter. */
final class Query {
  private final String path;
  private final Map<String, List<String>> parameters;

  Query(String uri) {
    try {
      QueryStringDecoder decoder = new QueryStringDecoder(uri);
      path = decoder.path();
      parameters = decoder.parameters();
    } catch (IllegalArgumentException malformed) {
      throw new BadRequestException("the URL has a malformed escape sequence");
    }
  }

  String path() {
    return path;
  }

  /** Refuses any other parameter, since a misspelt one would silently get its default. */
  Query only(String... names) {
    if (!parameters.isEmpty() && !List.of(names).containsAll(parameters.keySet())) {
      throw new BadRequestException("unknown parameter: this request takes " + List.of(names));
    }
    return this;
  }

  String text(String name, int maxLength) {
    List<String> values = parameters.getOrDefault(name, List.of());
    if (values.size() != 1) {
      throw new BadRequestException(name + " must be given once");
    }
    String value = values.get(0);
    if (value.isEmpty()
        || value.length() > maxLength
        || value.chars().anyMatch(Character::isISOControl)) {
      throw new BadRequestException(name + " must be 1 to " + maxLength + " printable characters");
    }
    return value;
  }

  long number(String name, long max) {
    String digits = text(name, Byte.MAX_VALUE);
    long value = digits.matches("[0-9]{1,18}") ? Long.parseLong(digits) : 0;
    if (value < 1 || value > max) {
      throw new BadRequestException(name + " must be a whole number from 1 to " + max);
    }
    return value;
  }

  long number(String name, long max, long ifAbsent) {
    return parameters.containsKey(name) ? number(name, max) : ifAbsent;
  }
}
