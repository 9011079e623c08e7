import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Uses a server through Hive's JDBC driver.
 *
 * <pre>
 *   Jdbc URL PASSWORD check SETUP_SCRIPT   fails unless every answer is right
 *   Jdbc URL PASSWORD fetch QUERY          prints how long it takes to read every value, three times
 * </pre>
 */
public class Jdbc {
  public static void main(String[] args) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    try (Connection connection = DriverManager.getConnection(args[0], "tester", args[1]);
        Statement statement = connection.createStatement()) {
      if (args[2].equals("fetch")) {
        for (int run = 0; run < 3; run++) {
          timeFetch(statement, args[3]);
        }
        return;
      }
      for (String line : Files.readAllLines(Paths.get(args[3]), StandardCharsets.UTF_8)) {
        expect(false, statement.execute(line));
      }
      checkValues(connection);
      checkMetadata(connection.getMetaData());
      checkFailures(statement);
    }
  }

  static void checkValues(Connection connection) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into every_type partition (p=?) (i, s) values (?, ?)")) {
      insert.setString(1, "bound");
      insert.setInt(2, 7);
      insert.setString(3, "it's; bound");
      insert.executeUpdate();
    }
    try (PreparedStatement query = connection.prepareStatement("select * from every_type where p = ?")) {
      query.setString(1, "full");
      ResultSet rows = query.executeQuery();
      expect(true, rows.next());
      Object[] values = {
        true, (byte) -128, (short) 32767, Integer.MIN_VALUE, Long.MAX_VALUE, 1.1, -2.5e100,
        new BigDecimal("1234567890123456789012345678.0123456789"), "größe 日本", "abcde", "ab ", new byte[] {'h', 'i'},
        Date.valueOf("2024-02-29"), Timestamp.valueOf("2024-02-29 23:59:59.123456789"),
        "[1,null]", "{\"k\":2}", "{\"x\":3,\"y\":\"z\"}", "full",
      };
      for (int column = 1; column <= values.length; column++) {
        expect(values[column - 1], rows.getObject(column));
      }
      expect(38, rows.getMetaData().getPrecision(8));
      expect(false, rows.next());

      query.setString(1, "null");
      rows = query.executeQuery();
      expect(true, rows.next());
      for (int column = 1; column < values.length; column++) {
        expect(null, rows.getObject(column));
      }
      query.setString(1, "bound");
      expect(Arrays.asList("it's; bound"), column(query.executeQuery(), "s"));
    }
  }

  static void checkMetadata(DatabaseMetaData metadata) throws SQLException {
    expect("Apache Hive", metadata.getDatabaseProductName());
    expect(Arrays.asList(), column(metadata.getCatalogs(), "TABLE_CAT"));
    expect(Arrays.asList("default"), column(metadata.getSchemas(), "TABLE_SCHEM"));
    expect(Arrays.asList("TABLE", "VIEW"), column(metadata.getTableTypes(), "TABLE_TYPE"));
    expect(Arrays.asList("every_type"), column(metadata.getTables(null, "default", "every%", new String[] {"TABLE"}), "TABLE_NAME"));
    expect(Arrays.asList("DOUBLE", "DECIMAL", "DATE"), column(metadata.getColumns(null, "default", "every_type", "d%"), "TYPE_NAME"));
    expect(Arrays.asList("upper"), column(metadata.getFunctions(null, null, "uppe_"), "FUNCTION_NAME"));
    expect(Arrays.asList(), column(metadata.getPrimaryKeys(null, "default", "every_type"), "COLUMN_NAME"));
    expect(true, column(metadata.getTypeInfo(), "TYPE_NAME").contains("TIMESTAMP"));
  }

  static void checkFailures(Statement statement) throws Exception {
    SQLException missing = failure(statement, "select * from missing");
    expect(10001, missing.getErrorCode());
    expect("42S02", missing.getSQLState());

    String endless = "with n as (select posexplode(split(space(20000), ' '))) "
        + "select count(*) from n a, n b, n c where (a.pos + b.pos + c.pos) % 7 = 0";
    new Thread(() -> {
      try {
        Thread.sleep(1000);
        statement.cancel();
      } catch (InterruptedException | SQLException e) {
        throw new AssertionError(e);
      }
    }).start();
    expect("Query was cancelled", failure(statement, endless).getMessage());
    statement.setQueryTimeout(1);
    expect(true, failure(statement, endless) instanceof SQLTimeoutException);
  }

  static void timeFetch(Statement statement, String query) throws SQLException {
    long start = System.nanoTime();
    long count = 0;
    long digest = 0;
    try (ResultSet rows = statement.executeQuery(query)) {
      for (int columns = rows.getMetaData().getColumnCount(); rows.next(); count++) {
        for (int column = 1; column <= columns; column++) {
          digest += Objects.hashCode(rows.getObject(column));
        }
      }
    }
    System.out.printf("%d rows with digest %x in %.2f s%n", count, digest, (System.nanoTime() - start) / 1e9);
  }

  static SQLException failure(Statement statement, String sql) {
    try {
      statement.execute(sql);
    } catch (SQLException e) {
      return e;
    }
    throw new AssertionError(sql + " succeeded");
  }

  static List<String> column(ResultSet rows, String name) throws SQLException {
    List<String> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getString(name));
    }
    return values;
  }

  static void expect(Object wanted, Object got) {
    if (!Objects.deepEquals(wanted, got)) {
      throw new AssertionError("got " + got + ", wanted " + wanted);
    }
  }
}
