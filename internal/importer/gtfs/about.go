package gtfs

import "cmp"

// readAgency learns the time zone of the feed's times, which all its agencies must share.
func (f *feed) readAgency() error {
	zone := optional("agency_timezone")
	return f.scan(agencyFile, []*column{zone}, func(int32) error {
		f.zone = cmp.Or(f.zone, string(zone.cell))
		return nil
	})
}

// readFeedInfo learns the dates for which the publisher says that the feed is complete.
func (f *feed) readFeedInfo() error {
	f.stated = always
	start, end := optional("feed_start_date"), optional("feed_end_date")
	return f.scan(infoFile, []*column{start, end}, func(int32) (err error) {
		if !start.empty() {
			f.stated.first, err = start.date()
		}
		if !end.empty() && err == nil {
			f.stated.last, err = end.date()
		}
		return err
	})
}
