"""From a problem and one student's typed answers to marks. Pure: no files, no HTML, no classmates."""
