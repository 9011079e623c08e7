package conf

import (
	"os"
	"os/user"
	"strconv"
)

// UserName returns the name of the user who runs the process: $HADOOP_USER_NAME, as for Hadoop, or
// else $USER, or else the account's.
func UserName() string {
	for _, variable := range [...]string{"HADOOP_USER_NAME", "USER"} {
		if name := os.Getenv(variable); name != "" {
			return name
		}
	}
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return strconv.Itoa(os.Getuid())
}
